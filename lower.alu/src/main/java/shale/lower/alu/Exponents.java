package shale.lower.alu;

import static shale.ir.api.opcode.Op.FABS;
import static shale.ir.api.opcode.Op.FEQ;
import static shale.ir.api.opcode.Op.FLT;
import static shale.ir.api.opcode.Op.FMUL;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IGE;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMAX;
import static shale.ir.api.opcode.Op.IMIN;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;

/** Reads and changes the exponent of a 32- or 64-bit float through its bits, denormals included. */
final class Exponents {
    private final Code code;
    private final Value number;
    private final int size;
    private final int fractionBits;
    private final int bias;

    Exponents(Value number, Code code) {
        this.code = code;
        this.number = number;
        size = number.bitSize();
        fractionBits = Floats.fractionBits(size);
        bias = size == 32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        code.beExact();
    }

    /**
     * {@code ldexp}, as three multiplies since no one float spans the range. A step down stops a significand's length
     * above the denormals, so if it rounds, what is left takes the result to zero.
     */
    Value scaled(Value exponent) {
        Value result = number;
        Value rest = exponent;
        for (int i = 0; i < 2; i++) {
            Value down = code.select(
                    code.with(ILT, rest, 1L - bias), code.integer(32, 2L - bias + fractionBits), code.integer(32, 0));
            Value step = code.select(code.with(IGE, rest, bias + 1L), code.integer(32, bias), down);
            result = code.op(FMUL, result, powerOfTwo(step));
            rest = code.op(ISUB, rest, step);
        }
        return code.op(FMUL, result, powerOfTwo(code.with(IMIN, code.with(IMAX, rest, 1L - bias), bias)));
    }

    Value significand() {
        Value kept = code.with(IAND, normalized(isDenormal()), Bits.signBit(size) | Bits.mask(fractionBits));
        return code.select(code.withReal(FEQ, number, 0), number, code.with(IOR, kept, Floats.bits(0.5, size)));
    }

    Value exponent() {
        Value denormal = isDenormal();
        Value field = code.resized(U2U, 32, code.with(USHR, code.op(FABS, normalized(denormal)), fractionBits));
        Value offset = code.select(denormal, code.integer(32, bias - 1L + fractionBits), code.integer(32, bias - 1L));
        return code.select(code.withReal(FEQ, number, 0), code.integer(32, 0), code.op(ISUB, field, offset));
    }

    private Value powerOfTwo(Value exponent) {
        return code.with(ISHL, code.resized(U2U, size, code.with(IADD, exponent, bias)), fractionBits);
    }

    private Value isDenormal() {
        return code.withReal(FLT, code.op(FABS, number), Floats.smallestNormal(size));
    }

    private Value normalized(Value denormal) {
        return code.select(denormal, code.withReal(FMUL, number, Math.scalb(1.0, fractionBits)), number);
    }
}
