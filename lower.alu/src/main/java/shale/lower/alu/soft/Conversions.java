package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.I2I;
import static shale.ir.api.opcode.Op.IABS;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IEQ;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMAX;
import static shale.ir.api.opcode.Op.IMIN;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.INOT;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.UFIND_MSB;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.lower.alu.Code;

/** Converts to and from words of one format, and moves their exponents. */
record Conversions(Format format, Code code) {
    /** Takes any double out of range, and cannot overflow an exponent's 32 bits. */
    private static final int FARTHEST_SCALE = 4096;

    Value fromFloat(Format source, Value word, boolean widens) {
        Unpacked value = source.unpack(word);
        // A denormal is far too small for any narrower float, normalized or not.
        Value magnitude = widens ? format.pack(value.normalized(code)) : format.round(value);
        return format.finish(magnitude, word, source.isZero(word), source.isSpecial(word), source.isNaN(word));
    }

    Value fromInteger(Value integer, boolean signed) {
        Value magnitude = code.resized(U2U, 64, signed ? code.op(IABS, integer) : integer);
        Value lead = code.op(UFIND_MSB, magnitude);
        Value top = code.op(ISHL, magnitude, code.op(INOT, lead));
        Value significand =
                Unpacked.sticky(code.with(USHR, top, 1), code.with(INE, code.with(IAND, code.low(top), 1), 0), code);
        Unpacked value = new Unpacked(lead, significand);
        Value rounded = integer.bitSize() == 64 ? format.roundInRange(value) : format.pack(value);
        Value result = code.select(code.with(IEQ, integer, 0), format.constant(0), rounded);
        return signed ? format.signed(result, code.resized(I2I, 64, integer)) : result;
    }

    Value toInteger(Value word, int size, boolean signed) {
        Unpacked value = format.unpack(word);
        Value top = code.with(ISHL, value.significand(), 1);
        int width = Math.max(size, 32);
        Value shifted = code.op(USHR, width == 64 ? top : code.high(top), code.op(INOT, value.exponent()));
        Value magnitude = code.select(code.with(ILT, value.exponent(), 0), code.integer(width, 0), shifted);
        Value sign = code.signMask(width == 64 ? word : code.high(word));
        return code.resized(U2U, size, signed ? code.negatedBy(sign, magnitude) : magnitude);
    }

    Value scaled(Value word, Value power) {
        Unpacked value = format.unpack(word).normalized(code);
        Value bounded = code.with(IMIN, code.with(IMAX, power, -FARTHEST_SCALE), FARTHEST_SCALE);
        Value rounded = format.round(new Unpacked(code.op(IADD, value.exponent(), bounded), value.significand()));
        return code.select(
                code.op(IOR, format.isZero(word), format.isSpecial(word)), word, format.signed(rounded, word));
    }

    Value significand(Value word) {
        Unpacked half = new Unpacked(
                code.integer(32, -1), format.unpack(word).normalized(code).significand());
        return code.select(format.isZero(word), word, format.signed(format.pack(half), word));
    }

    Value exponent(Value word) {
        Value exponent = code.with(IADD, format.unpack(word).normalized(code).exponent(), 1);
        return code.select(format.isZero(word), code.integer(32, 0), exponent);
    }
}
