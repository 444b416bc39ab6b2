package shale.lower.alu;

import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.service.Target;
import shale.ir.api.type.BaseType;

/** Writes scalar arithmetic for a target. It folds constants itself, since at {@code -O0} nothing else does. */
public record Code(Builder builder, Target target) {
    /** Keeps inexact rules and fusing away from the float steps that follow. */
    public void beExact() {
        builder.setFlags(builder.flags() | Operation.EXACT);
    }

    public Value op(Op op, Value... operands) {
        OperandType result = op.result();
        int size = result.tied()
                ? operands[op.sizingOperand()].bitSize()
                : result.isFixed() ? result.sizes() : builder.shader().booleanSize();
        return op(op, size, operands);
    }

    public Value op(Op op, int size, Value... operands) {
        Constant folded = Operation.fold(builder.shader(), op, size, operands);
        if (folded != null) {
            return folded;
        }
        // Exactness means nothing to integers, and would keep them apart from the program's own equal values.
        int flags = builder.flags();
        boolean real = op.result().base() == BaseType.FLOAT || op.operand(0).base() == BaseType.FLOAT;
        builder.setFlags(real ? flags : flags & ~Operation.EXACT);
        Value result = builder.op(op, size, operands);
        builder.setFlags(flags);
        return result;
    }

    /** An operation with an integer, of the size that the opcode wants there, as its second operand. */
    public Value with(Op op, Value left, long right) {
        boolean shift = !op.operand(1).tied();
        return shift && right == 0 ? left : op(op, left, integer(shift ? 32 : left.bitSize(), right));
    }

    /** An operation with a float as its second operand. */
    public Value withReal(Op op, Value left, double right) {
        return op(op, left, builder.floatLike(left, right));
    }

    public Constant integer(int size, long value) {
        return builder.shader().constant(size, value);
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return op(Op.BCSEL, ifTrue.bitSize(), condition, ifTrue, ifFalse);
    }

    /** All ones if the value is negative, otherwise zero. */
    public Value signMask(Value value) {
        return with(Op.ISHR, value, value.bitSize() - 1L);
    }

    public Value signBit(Value value) {
        return with(Op.IAND, value, Bits.signBit(value.bitSize()));
    }

    /** The value, negated where a mask is all ones. */
    public Value negatedBy(Value mask, Value value) {
        return op(Op.ISUB, op(Op.IXOR, value, mask), mask);
    }

    /** Applies an integer or float conversion, unless the value has the size already. */
    public Value resized(Op conversion, int size, Value value) {
        return value.bitSize() == size ? value : op(conversion, size, value);
    }

    public Value low(Value whole) {
        return half(whole, 0, Op.UNPACK_64_2X32_SPLIT_X);
    }

    public Value high(Value whole) {
        return half(whole, 1, Op.UNPACK_64_2X32_SPLIT_Y);
    }

    public Value pack(Value low, Value high) {
        return op(Op.PACK_64_2X32_SPLIT, low, high);
    }

    private Value half(Value whole, int index, Op unpack) {
        return whole instanceof Operation pair && pair.is(Op.PACK_64_2X32_SPLIT)
                ? pair.operand(index)
                : op(unpack, whole);
    }
}
