package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.FEQ;
import static shale.ir.api.opcode.Op.FFLOOR;
import static shale.ir.api.opcode.Op.FLT;
import static shale.ir.api.opcode.Op.FMIN;
import static shale.ir.api.opcode.Op.FNE;
import static shale.ir.api.opcode.Op.FROUND_EVEN;
import static shale.ir.api.opcode.Op.FTRUNC;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IEQ;
import static shale.ir.api.opcode.Op.IGE;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.INOT;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.IXOR;
import static shale.ir.api.opcode.Op.ULT;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.lower.alu.Code;

/** Compares doubles and rounds them to whole numbers. Both rest on the bits of a magnitude rising with its value. */
record Orderings(Format format, Code code) {
    private static final int FRACTION_BITS = Floats.fractionBits(64);

    Value compare(Op op, Value a, Value b) {
        Value unordered = code.op(IOR, format.isNaN(a), format.isNaN(b));
        Value zeros = format.isZero(code.op(IOR, a, b));
        Value holds = op == FEQ || op == FNE
                ? code.op(IOR, code.op(IEQ, a, b), zeros)
                : op == FLT
                        ? code.op(IAND, isBelow(a, b), code.op(INOT, zeros))
                        : code.op(IOR, code.op(IGE, key(a), key(b)), zeros);
        return op == FNE
                ? code.op(IOR, code.op(INOT, holds), unordered)
                : code.op(IAND, holds, code.op(INOT, unordered));
    }

    Value extreme(Op op, Value a, Value b) {
        Value better = code.op(IAND, op == FMIN ? isBelow(b, a) : isBelow(a, b), code.op(INOT, format.isNaN(b)));
        return code.select(code.op(IOR, better, format.isNaN(a)), b, a);
    }

    /** It puts -0 below +0. */
    private Value isBelow(Value a, Value b) {
        return code.op(ILT, key(a), key(b));
    }

    private Value key(Value word) {
        return code.op(IXOR, word, format.magnitude(code.signMask(word)));
    }

    /** Adds what makes the fraction carry when it should, and clears the fraction. Below 1 the choice is 0 or 1. */
    Value whole(Op op, Value word) {
        Value exponent = format.rawExponent(word);
        Value fraction =
                code.op(USHR, code.integer(64, Bits.mask(FRACTION_BITS)), code.with(UMIN, exponent, FRACTION_BITS));
        Value increment = code.integer(64, 0);
        Value becomesOne = code.builder().bool(false);
        if (op == FROUND_EVEN) {
            Value odd = code.with(INE, code.op(IAND, word, code.with(IADD, fraction, 1)), 0);
            increment = code.with(USHR, code.op(IADD, fraction, code.op(B2I, 64, odd)), 1);
            becomesOne = code.op(ULT, format.constant(0.5), format.magnitude(word));
        } else if (op != FTRUNC) {
            Value outward = op == FFLOOR ? format.isNegative(word) : code.op(INOT, format.isNegative(word));
            increment = code.select(outward, fraction, increment);
            becomesOne = code.op(IAND, outward, code.op(INOT, format.isZero(word)));
        }
        Value small = format.signed(code.select(becomesOne, format.constant(1), format.constant(0)), word);
        Value large = code.op(IAND, code.op(IADD, word, increment), code.op(INOT, fraction));
        return code.select(code.with(ILT, exponent, 0), small, large);
    }
}
