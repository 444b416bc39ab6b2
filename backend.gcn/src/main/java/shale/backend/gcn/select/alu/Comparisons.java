package shale.backend.gcn.select.alu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Opcode;

/** Selects comparisons of numbers. */
final class Comparisons {
    private final Emitter emit;
    private final Values values;
    private final BitFields fields;

    Comparisons(Selection selection) {
        emit = selection.emit();
        values = selection.values();
        fields = selection.fields();
    }

    /** The operation behind a value, if it compares numbers with each other or with zero. */
    static @Nullable Operation behind(Value value) {
        if (value instanceof Operation operation && operation.opcode() instanceof Op op) {
            return switch (op) {
                case FLT, FGE, FEQ, FNE, F2B, ILT, IGE, ULT, UGE, IEQ, INE, I2B ->
                    operation.operandSize() > 1 ? operation : null;
                default -> null;
            };
        }
        return null;
    }

    /** Whether the scalar unit can do a comparison. It orders no floats and no 64-bit integers. */
    boolean isScalar(Operation comparison) {
        Op op = (Op) comparison.opcode();
        return op.operand(0).base() != BaseType.FLOAT
                && (comparison.operandSize() < Long.SIZE || isEquality(op))
                && Emitter.areScalar(values.of(comparison.operand(0)), second(comparison));
    }

    private static boolean isEquality(Op op) {
        return op == Op.IEQ || op == Op.INE || op == Op.I2B;
    }

    private Operand second(Operation comparison) {
        return comparison.operandCount() == 1
                ? Literals.sized(0, comparison.operandSize())
                : values.of(comparison.operand(1));
    }

    /** Leaves the result of a comparison that {@link #isScalar} in scc. */
    void test(Operation comparison) {
        Op op = (Op) comparison.opcode();
        int size = comparison.operandSize();
        Opcode opcode = switch (op) {
            case ILT -> Opcode.S_CMP_LT_I32;
            case IGE -> Opcode.S_CMP_GE_I32;
            case ULT -> Opcode.S_CMP_LT_U32;
            case UGE -> Opcode.S_CMP_GE_U32;
            case IEQ -> size == Long.SIZE ? Opcode.S_CMP_EQ_U64 : Opcode.S_CMP_EQ_U32;
            default -> size == Long.SIZE ? Opcode.S_CMP_LG_U64 : Opcode.S_CMP_LG_U32;
        };
        emit.scalarInstruction(
                opcode, whole(op, size, values.of(comparison.operand(0))), whole(op, size, second(comparison)));
    }

    /** The lanes in which a comparison holds, or in which it does not. */
    Operand mask(Operation comparison, boolean holds) {
        if (isScalar(comparison)) {
            test(comparison);
            return fromScc(holds);
        }
        return vector(
                (Op) comparison.opcode(),
                comparison.operandSize(),
                holds,
                values.of(comparison.operand(0)),
                second(comparison));
    }

    /** All lanes if scc is as given, and otherwise none. */
    Operand fromScc(boolean set) {
        return set
                ? emit.scalar(Opcode.S_CSELECT_B64, Literals.ALL_LANES, Literals.NO_LANES)
                : emit.scalar(Opcode.S_CSELECT_B64, Literals.NO_LANES, Literals.ALL_LANES);
    }

    Operand vector(Op op, int size, boolean holds, Operand a, Operand b) {
        boolean real = op.operand(0).base() == BaseType.FLOAT;
        Opcode opcode = real ? FloatOpcodes.of(op, size) : integer(op, size == Long.SIZE);
        return emit.vector(
                holds ? opcode : Objects.requireNonNull(opcode.inverted()),
                real ? a : whole(op, size, a),
                real ? b : whole(op, size, b));
    }

    private Operand whole(Op op, int size, Operand operand) {
        return fields.extend(operand, size, op == Op.ILT || op == Op.IGE);
    }

    private static Opcode integer(Op op, boolean wide) {
        return switch (op) {
            case ILT -> wide ? Opcode.V_CMP_LT_I64 : Opcode.V_CMP_LT_I32;
            case IGE -> wide ? Opcode.V_CMP_GE_I64 : Opcode.V_CMP_GE_I32;
            case ULT -> wide ? Opcode.V_CMP_LT_U64 : Opcode.V_CMP_LT_U32;
            case UGE -> wide ? Opcode.V_CMP_GE_U64 : Opcode.V_CMP_GE_U32;
            case IEQ -> wide ? Opcode.V_CMP_EQ_U64 : Opcode.V_CMP_EQ_U32;
            default -> wide ? Opcode.V_CMP_NE_U64 : Opcode.V_CMP_NE_U32;
        };
    }
}
