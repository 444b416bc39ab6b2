package shale.lower.alu.soft;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.UFIND_MSB;
import static shale.ir.api.opcode.Op.ULT;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.USHR;

import shale.ir.api.Value;
import shale.lower.alu.Code;

/**
 * A finite magnitude, {@code significand * 2^(exponent - 62)}. The last bit of the significand is sticky: it is set if
 * anything below it was lost.
 *
 * @param exponent 32 bits, signed
 * @param significand 64 bits, the top one clear
 */
record Unpacked(Value exponent, Value significand) {
    /** Where the leading one of a normalized significand is. */
    static final int LEAD = 62;

    Unpacked normalized(Code code) {
        return shiftedLeft(leadingRoom(code), code);
    }

    /** How far the leading one is below its place; 63 for zero. */
    Value leadingRoom(Code code) {
        return code.op(ISUB, code.integer(32, LEAD), code.op(UFIND_MSB, significand));
    }

    /** Normalizes a significand that is at most one bit short, as a product or a quotient is. */
    Unpacked nudged(Code code) {
        Value isShort = code.with(ULT, code.high(significand), 1L << (LEAD - 32));
        return new Unpacked(
                code.op(ISUB, exponent, code.op(B2I, 32, isShort)),
                code.select(isShort, code.with(ISHL, significand, 1), significand));
    }

    Unpacked shiftedLeft(Value count, Code code) {
        return new Unpacked(code.op(ISUB, exponent, count), code.op(ISHL, significand, count));
    }

    /** The same magnitude with an exponent that is no less. */
    Unpacked raisedTo(Value greater, Code code) {
        Value count = code.with(UMIN, code.op(ISUB, greater, exponent), Long.SIZE - 1);
        Value kept = code.op(USHR, significand, count);
        return new Unpacked(greater, sticky(kept, code.op(INE, code.op(ISHL, kept, count), significand), code));
    }

    static Value sticky(Value bits, Value lost, Code code) {
        return code.pack(code.op(IOR, code.low(bits), code.op(B2I, 32, lost)), code.high(bits));
    }
}
