package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IEQ;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMAX;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.IXOR;
import static shale.ir.api.opcode.Op.UABS_ISUB;
import static shale.ir.api.opcode.Op.UFIND_MSB;
import static shale.ir.api.opcode.Op.ULT;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.lower.alu.Code;
import shale.lower.alu.Halves;

/** Adds and multiplies words. */
record Sums(Format format, Code code) {
    /** An exponent for zero that puts it below every other addend. */
    private static final int NEGLIGIBLE = -10_000;

    Value add(Value first, Value second) {
        Value swap = code.op(ULT, format.magnitude(first), format.magnitude(second));
        Value large = code.select(swap, second, first);
        Value small = code.select(swap, first, second);
        Value opposed = format.isNegative(code.op(IXOR, first, second));
        Unpacked a = withRoomToCarry(format.unpack(large));
        Value b = withRoomToCarry(format.unpack(small))
                .raisedTo(a.exponent(), code)
                .significand();
        Value total = code.select(opposed, code.op(ISUB, a.significand(), b), code.op(IADD, a.significand(), b));
        Unpacked sum = new Unpacked(a.exponent(), total);
        // A sum among the denormals is exact, so it is enough to stop normalizing there.
        Value room = code.op(UMIN, sum.leadingRoom(code), code.with(IADD, a.exponent(), -format.leastExponent()));
        Value rounded = format.signed(format.roundLarge(sum.shiftedLeft(room, code)), large);
        Value finite = code.select(code.with(IEQ, total, 0), code.signBit(code.op(IAND, first, second)), rounded);
        Value special =
                code.select(code.op(IAND, opposed, format.isSpecial(small)), format.constant(Double.NaN), large);
        return code.select(format.isSpecial(large), special, finite);
    }

    private Unpacked withRoomToCarry(Unpacked value) {
        return new Unpacked(code.with(IADD, value.exponent(), 1), code.with(USHR, value.significand(), 1));
    }

    Value multiply(Value first, Value second) {
        Unpacked a = format.unpack(first).normalized(code);
        Unpacked b = format.unpack(second).normalized(code);
        Halves whole = Halves.product(a.significand(), code.with(ISHL, b.significand(), 1), code);
        Value exponent = code.with(IADD, code.op(IADD, a.exponent(), b.exponent()), 1);
        Unpacked product = new Unpacked(exponent, top(whole)).nudged(code);
        return format.finish(
                format.round(product),
                code.op(IXOR, first, second),
                hasZero(first, second),
                hasSpecial(first, second),
                isInvalidProduct(first, second));
    }

    /** The product is kept whole, with its leading one at bit 124 or 125, and the addend is put at bit 124. */
    Value multiplyAdd(Value first, Value second, Value third) {
        Unpacked a = format.unpack(first).normalized(code);
        Unpacked b = format.unpack(second).normalized(code);
        Unpacked c = format.unpack(third).normalized(code);
        Value productExponent = unlessZero(hasZero(first, second), code.op(IADD, a.exponent(), b.exponent()));
        Value addendExponent = unlessZero(format.isZero(third), c.exponent());
        Halves product = Halves.product(a.significand(), b.significand(), code);
        Halves addend = new Halves(code.with(ISHL, c.significand(), 62), code.with(USHR, c.significand(), 2));
        Value swap = code.op(ILT, productExponent, addendExponent);
        Value distance = code.with(UMIN, code.op(UABS_ISUB, productExponent, addendExponent), 127);
        Halves small = shiftedRight(Halves.select(swap, product, addend, code), distance);
        Value productSign = code.op(IXOR, first, second);
        Value opposed = format.isNegative(code.op(IXOR, productSign, third));
        Halves total = Halves.select(swap, addend, product, code)
                .combined(IADD, Halves.select(opposed, negated(small), small, code), code);
        Halves sum = Halves.select(format.isNegative(total.high()), negated(total), total, code);
        Value sign = code.op(IXOR, code.select(swap, third, productSign), total.high());
        Value rounded = format.round(normalized(sum, code.op(IMAX, productExponent, addendExponent)));
        Value cancelled = code.with(IEQ, code.op(IOR, sum.high(), sum.low()), 0);
        Value special = hasSpecial(first, second);
        Value clash = code.op(IAND, opposed, code.op(IAND, special, format.isSpecial(third)));
        Value finiteSign = code.select(cancelled, code.op(IAND, productSign, third), sign);
        return format.finish(
                rounded,
                code.select(special, productSign, code.select(format.isSpecial(third), third, finiteSign)),
                cancelled,
                code.op(IOR, special, format.isSpecial(third)),
                code.op(IOR, code.op(IOR, isInvalidProduct(first, second), format.isNaN(third)), clash));
    }

    private Value unlessZero(Value isZero, Value exponent) {
        return code.select(isZero, code.integer(32, NEGLIGIBLE), exponent);
    }

    private Value hasZero(Value first, Value second) {
        return code.op(IOR, format.isZero(first), format.isZero(second));
    }

    private Value hasSpecial(Value first, Value second) {
        return code.op(IOR, format.isSpecial(first), format.isSpecial(second));
    }

    private Value isInvalidProduct(Value first, Value second) {
        Value hasNaN = code.op(IOR, format.isNaN(first), format.isNaN(second));
        return code.op(IOR, hasNaN, code.op(IAND, hasZero(first, second), hasSpecial(first, second)));
    }

    private Value top(Halves value) {
        return Unpacked.sticky(value.high(), code.with(INE, value.low(), 0), code);
    }

    /** Takes the exponent of bit 124. */
    private Unpacked normalized(Halves value, Value exponent) {
        Value lead = value.find(UFIND_MSB, code);
        Value count = code.op(ISUB, code.integer(32, 64L + Unpacked.LEAD), lead);
        return new Unpacked(
                code.op(IADD, exponent, code.with(IADD, lead, -124)), top(value.shifted(ISHL, count, code)));
    }

    private Halves shiftedRight(Halves value, Value count) {
        Halves kept = value.shifted(USHR, count, code);
        Halves back = kept.shifted(ISHL, count, code);
        Value lost = code.op(IOR, code.op(INE, back.high(), value.high()), code.op(INE, back.low(), value.low()));
        return new Halves(Unpacked.sticky(kept.low(), lost, code), kept.high());
    }

    private Halves negated(Halves value) {
        return new Halves(code.integer(64, 0), code.integer(64, 0)).combined(ISUB, value, code);
    }
}
