package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IEQ;
import static shale.ir.api.opcode.Op.IGE;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMAX;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.ULT;
import static shale.ir.api.opcode.Op.UMAX;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Rounding;
import shale.lower.alu.Code;

/**
 * Reads and writes floats of one size. A float of any size is handled as a word: 64 bits with the float at the top, so
 * that the sign is always the word's.
 */
final class Format {
    private final Code code;
    private final int size;
    private final Rounding rounding;
    private final int fractionBits;

    /** The lowest bit of a word's exponent field. */
    private final int fieldPosition;

    private final int bias;

    Format(int size, Rounding rounding, Code code) {
        this.code = code;
        this.size = size;
        this.rounding = rounding;
        fractionBits = Floats.fractionBits(size);
        fieldPosition = Long.SIZE - size + fractionBits;
        bias = (1 << (size - fractionBits - 2)) - 1;
    }

    int leastExponent() {
        return 1 - bias;
    }

    Value word(Value number) {
        return code.with(ISHL, code.resized(U2U, 64, number), Long.SIZE - size);
    }

    Value number(Value word) {
        return code.resized(U2U, size, code.with(USHR, word, Long.SIZE - size));
    }

    Value constant(double value) {
        return code.integer(64, Floats.bits(value, size) << (Long.SIZE - size));
    }

    Value magnitude(Value word) {
        return code.pack(code.low(word), code.with(IAND, code.high(word), Integer.MAX_VALUE));
    }

    /** A magnitude with the sign of a word. */
    Value signed(Value magnitude, Value word) {
        return code.pack(code.low(magnitude), code.op(IOR, code.high(magnitude), code.signBit(code.high(word))));
    }

    Value isNegative(Value word) {
        return code.with(ILT, code.high(word), 0);
    }

    Value isZero(Value word) {
        return code.with(IEQ, code.op(IOR, code.low(word), code.high(magnitude(word))), 0);
    }

    /** Whether it is infinite or a NaN. */
    Value isSpecial(Value word) {
        return code.with(IEQ, field(word), 2L * bias + 1);
    }

    Value isNaN(Value word) {
        Value top = code.op(IOR, code.high(magnitude(word)), code.with(UMIN, code.low(word), 1));
        return code.op(ULT, code.high(constant(Double.POSITIVE_INFINITY)), top);
    }

    /** The exponent that the field holds, which for zero and denormals is one below the least. */
    Value rawExponent(Value word) {
        return code.with(IADD, field(word), -bias);
    }

    private Value field(Value word) {
        return code.with(USHR, code.high(magnitude(word)), fieldPosition - 32L);
    }

    /** A finite word's magnitude. It is normalized unless it is zero or a denormal. */
    Unpacked unpack(Value word) {
        Value above = code.with(IADD, code.with(UMAX, field(word), 1), -1);
        Value high = code.op(ISUB, code.high(magnitude(word)), code.with(ISHL, above, fieldPosition - 32L));
        return new Unpacked(
                code.with(IADD, above, leastExponent()),
                code.with(ISHL, code.pack(code.low(word), high), Unpacked.LEAD - fieldPosition));
    }

    /** Rounds a normalized magnitude of any exponent. */
    Value round(Unpacked value) {
        return roundLarge(value.raisedTo(code.with(IMAX, value.exponent(), leastExponent()), code));
    }

    /** Rounds a magnitude that is normalized or has the least exponent, and has no smaller one. */
    Value roundLarge(Unpacked value) {
        long infinity = Floats.bits(Double.POSITIVE_INFINITY, size);
        long overflow = (rounding == Rounding.TOWARD_ZERO ? infinity - 1 : infinity) << (Long.SIZE - size);
        return code.select(
                code.with(IGE, value.exponent(), bias + 1L), code.integer(64, overflow), roundInRange(value));
    }

    /** As {@link #roundLarge}, where the exponent is not too great either. */
    Value roundInRange(Unpacked value) {
        if (rounding == Rounding.TOWARD_ZERO) {
            return pack(value);
        }
        int dropped = Unpacked.LEAD - fractionBits;
        Value odd = code.with(IAND, code.with(USHR, value.significand(), dropped), 1);
        Value increment = dropped < 32
                ? code.op(U2U, 64, code.with(IADD, code.low(odd), Bits.mask(dropped - 1)))
                : code.with(IADD, odd, Bits.mask(dropped - 1));
        return pack(new Unpacked(value.exponent(), code.op(IADD, value.significand(), increment)));
    }

    /** Truncates a magnitude that is in range. Its leading one, and any carry out of that, add to the exponent field. */
    Value pack(Unpacked value) {
        Value kept = code.with(USHR, value.significand(), Unpacked.LEAD - fractionBits);
        Value placed = code.with(ISHL, kept, Long.SIZE - size);
        Value field = code.with(ISHL, code.with(IADD, value.exponent(), -leastExponent()), fieldPosition - 32L);
        return code.pack(code.low(placed), code.op(IADD, code.high(placed), field));
    }

    /** A result with its sign, unless one of three conditions says otherwise. The later ones win. */
    Value finish(Value magnitude, Value sign, Value isZero, Value isInfinite, Value isNaN) {
        Value irregular = code.select(isInfinite, constant(Double.POSITIVE_INFINITY), constant(0));
        Value special = code.select(isNaN, constant(Double.NaN), irregular);
        return signed(code.select(code.op(IOR, code.op(IOR, isZero, isInfinite), isNaN), special, magnitude), sign);
    }
}
