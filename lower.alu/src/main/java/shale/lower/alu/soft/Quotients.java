package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.F2U;
import static shale.ir.api.opcode.Op.FMUL;
import static shale.ir.api.opcode.Op.FRCP;
import static shale.ir.api.opcode.Op.FRSQ;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.INOT;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISHR;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.IXOR;
import static shale.ir.api.opcode.Op.U2F;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.UGE;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.lower.alu.Code;

/**
 * Divides doubles and takes their roots, many bits a step. 32-bit floats guess each group of bits, never too high; the
 * remainder is kept exactly, and stays small enough that the bits lost off the top of a product do not matter.
 */
record Quotients(Format format, Code code) {
    /** The significand as a 53-bit integer is this far below its unpacked place. */
    private static final int SPARE_BITS = 10;

    /** The bits of a remainder or a divisor that a guess ignores, so that the rest fits 32. */
    private static final int COARSE_BITS = 24;

    /** A guess errs by under 2^-19 of itself, so after a step of this many bits the quotient is less than 2 short. */
    private static final int DIGIT_BITS = 18;

    Value divide(Value first, Value second) {
        Unpacked a = format.unpack(first).normalized(code);
        Unpacked b = format.unpack(second).normalized(code);
        Value divisor = code.with(USHR, b.significand(), SPARE_BITS);
        Value scale =
                code.withReal(FMUL, code.op(FRCP, coarse(divisor, COARSE_BITS)), (1 << DIGIT_BITS) * (1 - 0x1p-20));
        Value rest = code.with(USHR, a.significand(), SPARE_BITS);
        Value quotient = code.integer(64, 0);
        for (int step = 0; step < 3; step++) {
            Value digit = guess(coarse(rest, COARSE_BITS), scale);
            rest = code.op(ISUB, code.with(ISHL, rest, DIGIT_BITS), code.op(IMUL, digit, divisor));
            quotient = code.op(IADD, code.with(ISHL, quotient, DIGIT_BITS), digit);
        }
        Value significand = corrected(quotient, rest, divisor, Unpacked.LEAD - 3 * DIGIT_BITS);
        Unpacked result = new Unpacked(code.op(ISUB, a.exponent(), b.exponent()), significand).nudged(code);
        Value zero = code.op(IOR, format.isZero(first), format.isSpecial(second));
        Value infinite = code.op(IOR, format.isSpecial(first), format.isZero(second));
        Value hasNaN = code.op(IOR, format.isNaN(first), format.isNaN(second));
        return format.finish(
                format.round(result),
                code.op(IXOR, first, second),
                zero,
                infinite,
                code.op(IOR, hasNaN, code.op(IAND, zero, infinite)));
    }

    /** The first guess has 27 bits, the last 9 of them unsure. Two more steps put those right and make 54. */
    Value squareRoot(Value word) {
        Unpacked a = format.unpack(word).normalized(code);
        Value odd = code.with(IAND, a.exponent(), 1);
        Value square = code.op(ISHL, code.with(USHR, a.significand(), SPARE_BITS), odd);
        Value rough = coarse(square, COARSE_BITS);
        Value inverse = code.withReal(FMUL, code.op(FRSQ, rough), 0x1p-12 * (1 - 0x1p-19));
        Value root = guess(rough, code.withReal(FMUL, inverse, 0x1p24));
        Value rest = code.op(ISUB, square, code.op(IMUL, root, root));
        int gained = 0;
        for (int bits = 13; bits <= 14; gained += bits++) {
            int ignored = gained == 0 ? 6 : 14;
            Value digit = guess(
                    coarse(rest, ignored), code.withReal(FMUL, inverse, Math.scalb(0.5, ignored + bits - gained)));
            Value twiceAndDigit = code.op(IADD, code.with(ISHL, root, bits + 1L), digit);
            rest = code.op(ISUB, code.with(ISHL, rest, 2L * bits), code.op(IMUL, digit, twiceAndDigit));
            root = code.op(IADD, code.with(ISHL, root, bits), digit);
        }
        Value significand = corrected(root, rest, code.with(IOR, code.with(ISHL, root, 1), 1), SPARE_BITS - 1);
        Value rounded = format.roundInRange(new Unpacked(code.with(ISHR, a.exponent(), 1), significand));
        Value zero = format.isZero(word);
        Value invalid = code.op(IOR, format.isNaN(word), code.op(IAND, format.isNegative(word), code.op(INOT, zero)));
        return format.finish(rounded, word, zero, format.isSpecial(word), invalid);
    }

    private Value coarse(Value integer, int ignored) {
        return code.op(U2F, 32, code.low(code.with(USHR, integer, ignored)));
    }

    private Value guess(Value rough, Value scale) {
        return code.op(U2U, 64, code.op(F2U, 32, code.op(FMUL, rough, scale)));
    }

    /** Adds the one that a result may still be short, if the remainder can pay its price, and moves it into place. */
    private Value corrected(Value result, Value rest, Value price, int shift) {
        Value whole = code.op(IADD, result, code.op(B2I, 64, code.op(UGE, rest, price)));
        Value inexact = code.op(IAND, code.with(INE, rest, 0), code.op(INE, rest, price));
        return Unpacked.sticky(code.with(ISHL, whole, shift), inexact, code);
    }
}
