package shale.backend.ir3.select;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.isa.ir3.Ir3Op;

/**
 * Turns byte offsets into the indices that buffer instructions take, by undoing the multiply that made them where it
 * can. That changes only offsets of 2 GiB and more.
 *
 * <pre>
 * before: (i * 16 + 32) &gt;&gt; 2
 * after:  i * 4 + 8
 * </pre>
 */
final class Addresses {
    private static final int MAX_DEPTH = 3;

    private final Emitter emit;
    private final Values values;

    /** An offset as a part that varies, if any, and a constant. */
    record Sum(@Nullable Value base, int constant) {}

    Addresses(Selection selection) {
        emit = selection.emit();
        values = selection.values();
    }

    Sum sum(Value offset) {
        if (offset instanceof Constant constant) {
            return new Sum(null, (int) constant.bits());
        }
        Operation add = values.producer(offset, Op.IADD);
        return add != null && add.operand(1) instanceof Constant constant
                ? new Sum(add.operand(0), (int) constant.bits())
                : new Sum(offset, 0);
    }

    /** The offset plus some bytes, divided by a power of two and rounded down. */
    Operand index(Value offset, int bytes, int shift) {
        Sum sum = sum(offset);
        int constant = sum.constant() + bytes;
        Value base = sum.base();
        if (base == null) {
            return shale.backend.common.mir.Constant.of32(constant >>> shift);
        }
        if (dividesFreely(base, shift, MAX_DEPTH)) {
            return emit.index(Ir3Op.ADD_U, divided(base, shift), constant >> shift);
        }
        if (isMultiple(constant, shift)) {
            return emit.index(Ir3Op.ADD_U, emit.index(Ir3Op.ASHR_B, values.of(base), shift), constant >> shift);
        }
        return emit.index(Ir3Op.ASHR_B, emit.index(Ir3Op.ADD_U, values.of(base), constant), shift);
    }

    private static boolean isMultiple(long number, int shift) {
        return Long.numberOfTrailingZeros(number) >= shift;
    }

    private boolean dividesFreely(Value value, int shift, int depth) {
        if (value instanceof Constant constant) {
            return isMultiple(constant.bits(), shift);
        }
        Operation operation = depth > 0 ? values.producer(value) : null;
        if (operation == null || !(operation.opcode() instanceof Op op)) {
            return false;
        }
        return switch (op) {
            case ISHL -> operation.operand(1) instanceof Constant count && count.bits() % Integer.SIZE >= shift;
            case IMUL24 -> hasFactor(operation, shift);
            case IMAD24 -> hasFactor(operation, shift) && dividesFreely(operation.operand(2), shift, depth - 1);
            case IADD ->
                dividesFreely(operation.operand(0), shift, depth - 1)
                        && dividesFreely(operation.operand(1), shift, depth - 1);
            default -> false;
        };
    }

    private static boolean hasFactor(Operation product, int shift) {
        return product.operand(1) instanceof Constant factor
                && factor.bits() < 1 << 23
                && isMultiple(factor.bits(), shift);
    }

    private Operand divided(Value value, int shift) {
        if (value instanceof Constant constant) {
            return shale.backend.common.mir.Constant.of32((int) constant.bits() >> shift);
        }
        Operation operation = (Operation) value;
        return emit.once(List.of(value, shift), () -> divided(operation, shift));
    }

    private Operand divided(Operation operation, int shift) {
        if (operation.is(Op.IADD)) {
            return emit.op(Ir3Op.ADD_U, divided(operation.operand(0), shift), divided(operation.operand(1), shift));
        }
        Operand scaled = values.of(operation.operand(0));
        int constant = (int) ((Constant) operation.operand(1)).bits();
        if (operation.is(Op.ISHL)) {
            return emit.index(Ir3Op.SHL_B, scaled, (constant & (Integer.SIZE - 1)) - shift);
        }
        if (operation.is(Op.IMUL24)) {
            return emit.index(Ir3Op.MUL_S24, scaled, constant >> shift);
        }
        Operand factor = shale.backend.common.mir.Constant.of32(constant >> shift);
        return emit.op(Ir3Op.MAD_S24, factor, scaled, divided(operation.operand(2), shift));
    }
}
