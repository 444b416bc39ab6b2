package shale.lower.alu;

import static shale.ir.api.opcode.Op.FIND_LSB;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IMAX;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.INOT;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISHR;
import static shale.ir.api.opcode.Op.UADD_CARRY;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.UMUL_HIGH;
import static shale.ir.api.opcode.Op.USHR;
import static shale.ir.api.opcode.Op.USUB_BORROW;

import shale.ir.api.Constant;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** An integer of twice the size of its two halves. */
public record Halves(Value low, Value high) {
    static Halves of(Value whole, Code code) {
        return new Halves(code.low(whole), code.high(whole));
    }

    /** The whole unsigned product of two values. */
    public static Halves product(Value a, Value b, Code code) {
        return new Halves(code.op(IMUL, a, b), code.op(UMUL_HIGH, a, b));
    }

    public static Halves select(Value condition, Halves ifTrue, Halves ifFalse, Code code) {
        return new Halves(
                code.select(condition, ifTrue.low, ifFalse.low), code.select(condition, ifTrue.high, ifFalse.high));
    }

    Value packed(Code code) {
        return code.pack(low, high);
    }

    /** Applies {@code iadd} or {@code isub}. */
    public Halves combined(Op op, Halves other, Code code) {
        Value carry = code.op(op == IADD ? UADD_CARRY : USUB_BORROW, low, other.low);
        return new Halves(code.op(op, low, other.low), code.op(op, code.op(op, high, other.high), carry));
    }

    /** Applies {@code find_lsb} or {@code ufind_msb}. */
    public Value find(Op op, Code code) {
        // Or-ing in the size adds it to an index, and leaves the -1 of an empty half.
        Value inHigh = code.with(IOR, code.op(op, high), low.bitSize());
        return code.op(op == FIND_LSB ? UMIN : IMAX, code.op(op, low), inHigh);
    }

    /** Bits leave one half for the other. A count of a half's size or more moves that whole half across first. */
    public Halves shifted(Op op, Value count, Code code) {
        boolean left = op == ISHL;
        Value source = left ? low : high;
        Value stays = code.op(op, source, count);
        Value gains;
        if (count instanceof Constant constant) {
            boolean across = (constant.bits() & low.bitSize()) != 0;
            gains = across ? stays : merged(left, count, code);
            stays = across ? fill(op, code) : stays;
        } else {
            Value across = code.with(INE, code.with(IAND, count, low.bitSize()), 0);
            gains = code.select(across, stays, merged(left, count, code));
            stays = code.select(across, fill(op, code), stays);
        }
        return left ? new Halves(stays, gains) : new Halves(gains, stays);
    }

    private Value fill(Op op, Code code) {
        return op == ISHR ? code.signMask(high) : code.integer(high.bitSize(), 0);
    }

    /** The bits that cross are shifted in two steps, since a shift by a half's size would be one by 0. */
    private Value merged(boolean left, Value count, Code code) {
        Op back = left ? USHR : ISHL;
        Value rest = code.op(INOT, count);
        rest = rest instanceof Constant ? code.with(IAND, rest, low.bitSize() - 1L) : rest;
        Value crossing = code.op(back, code.with(back, left ? low : high, 1), rest);
        return code.op(IOR, code.op(left ? ISHL : USHR, left ? high : low, count), crossing);
    }
}
