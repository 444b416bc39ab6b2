package shale.backend.gcn.select.alu;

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
import shale.ir.api.opcode.Property;
import shale.ir.core.analysis.Ranges;
import shale.isa.gcn.Opcode;

/**
 * Selects multiplies by the width of their operands, and pairs of 32-bit operations that one instruction does.
 *
 * <pre>
 * iadd(ishl(a, b), c)
 * v_lshl_add_u32 a, b, c
 * </pre>
 */
final class IntegerFusion {
    private static final int MULTIPLIER_BITS = 24;
    private static final Opcode[] SCALAR_SHIFT_ADDS = {
        Opcode.S_LSHL1_ADD_U32, Opcode.S_LSHL2_ADD_U32, Opcode.S_LSHL3_ADD_U32, Opcode.S_LSHL4_ADD_U32
    };

    private final Emitter emit;
    private final Values values;
    private final BitFields fields;
    private final Integers integers;

    IntegerFusion(Selection selection, Integers integers) {
        emit = selection.emit();
        values = selection.values();
        fields = selection.fields();
        this.integers = integers;
    }

    /** A product of up to 32 bits. The 24-bit multiplier is four times as fast as the full one. */
    Operand multiply(Operation product) {
        Operand a = values.of(product.operand(0));
        Operand b = values.of(product.operand(1));
        Opcode narrow = Emitter.areScalar(a, b) ? null : multiplier(product);
        if (narrow != null) {
            return emit.vector(narrow, a, b);
        }
        if (product.is(Op.IMUL) || product.is(Op.AMUL)) {
            return integers.binary(Op.IMUL, product.bitSize(), a, b);
        }
        boolean signed = !product.is(Op.UMUL24);
        return emit.scalar(Opcode.S_MUL_I32, low24(product.operand(0), signed), low24(product.operand(1), signed));
    }

    Operand multiplyAdd(Operation sum) {
        Operand a = values.of(sum.operand(0));
        Operand b = values.of(sum.operand(1));
        Operand c = values.of(sum.operand(2));
        return !Emitter.areScalar(a, b, c) && emit.fitsOneInstruction(a, b, c)
                ? emit.vector(Opcode.V_MAD_I32_I24, a, b, c)
                : integers.add(multiply(sum), c);
    }

    private Operand low24(Value factor, boolean signed) {
        return fits(factor, signed) ? values.of(factor) : fields.extend(values.of(factor), MULTIPLIER_BITS, signed);
    }

    private boolean fits(Value factor, boolean signed) {
        if (fields.activeBits(values.of(factor)) <= MULTIPLIER_BITS - (signed ? 1 : 0)) {
            return true;
        }
        return signed ? Ranges.fitsSigned(factor, MULTIPLIER_BITS) : Ranges.fitsUnsigned(factor, MULTIPLIER_BITS);
    }

    /** The 24-bit instruction that gives a product, if one does. Narrowing a 32-bit multiply is a lowering's choice. */
    private static @Nullable Opcode multiplier(Operation product) {
        if (product.is(Op.IMUL24) || product.is(Op.IMAD24)) {
            return Opcode.V_MUL_I32_I24;
        }
        return product.is(Op.UMUL24) || product.bitSize() < Integer.SIZE ? Opcode.V_MUL_U32_U24 : null;
    }

    /** A binary operation together with one of its operands, or null if no instruction does both. */
    @Nullable
    Operand fuse(Op op, Operation outer) {
        for (int side = 0; side < (op.is(Property.COMMUTATIVE) ? 2 : 1); side++) {
            if (outer.operand(side) instanceof Operation inner
                    && inner.operandCount() == 2
                    && inner.opcode() instanceof Op innerOp
                    && inner.bitSize() == outer.bitSize()
                    && Fusions.canAbsorb(outer, inner)) {
                Operand fused = fuse(op, innerOp, inner, values.of(outer.operand(1 - side)));
                if (fused != null) {
                    return op == Op.IOR
                            ? integers.combined(fused, values.of(outer.operand(0)), values.of(outer.operand(1)))
                            : fused;
                }
            }
        }
        return null;
    }

    private @Nullable Operand fuse(Op op, Op innerOp, Operation inner, Operand c) {
        Operand a = values.of(inner.operand(0));
        Operand b = values.of(inner.operand(1));
        // A count is taken modulo 32, and upper bits count in a comparison.
        boolean narrow = inner.bitSize() < Integer.SIZE;
        if (narrow && ((op != Op.IADD && op != Op.IOR) || (innerOp == Op.ISHL && !isBelow(b, inner.bitSize())))) {
            return null;
        }
        if (Emitter.areScalar(a, b, c)) {
            boolean shiftAdd = op == Op.IADD && innerOp == Op.ISHL && isBelow(b, 5) && !Literals.isZero(b);
            return shiftAdd && emit.has(Opcode.S_LSHL1_ADD_U32)
                    ? emit.scalar(SCALAR_SHIFT_ADDS[(int) Literals.bits(b) - 1], a, c)
                    : null;
        }
        if (!emit.fitsOneInstruction(a, b, c)) {
            return null;
        }
        Opcode opcode = threeOperand(op, innerOp, inner);
        return opcode != null && emit.has(opcode) ? emit.vector(opcode, a, b, c) : null;
    }

    private static boolean isBelow(Operand operand, int limit) {
        return Literals.isConstant(operand) && Literals.bits(operand) < limit;
    }

    private @Nullable Opcode threeOperand(Op outer, Op innerOp, Operation inner) {
        return switch (outer) {
            case IADD ->
                switch (innerOp) {
                    case IADD -> Opcode.V_ADD3_U32;
                    case ISHL -> Opcode.V_LSHL_ADD_U32;
                    case IXOR -> Opcode.V_XAD_U32;
                    case IMUL, AMUL, IMUL24, UMUL24 -> withAddend(multiplier(inner));
                    default -> null;
                };
            case IOR ->
                switch (innerOp) {
                    case IOR -> Opcode.V_OR3_B32;
                    case IAND -> Opcode.V_AND_OR_B32;
                    case ISHL -> Opcode.V_LSHL_OR_B32;
                    default -> null;
                };
            case ISHL -> innerOp == Op.IADD ? Opcode.V_ADD_LSHL_U32 : null;
            case IMIN -> innerOp == outer ? Opcode.V_MIN3_I32 : null;
            case IMAX -> innerOp == outer ? Opcode.V_MAX3_I32 : null;
            case UMIN -> innerOp == outer ? Opcode.V_MIN3_U32 : null;
            case UMAX -> innerOp == outer ? Opcode.V_MAX3_U32 : null;
            default -> null;
        };
    }

    private static @Nullable Opcode withAddend(@Nullable Opcode multiplier) {
        if (multiplier == null) {
            return null;
        }
        return multiplier == Opcode.V_MUL_U32_U24 ? Opcode.V_MAD_U32_U24 : Opcode.V_MAD_I32_I24;
    }
}
