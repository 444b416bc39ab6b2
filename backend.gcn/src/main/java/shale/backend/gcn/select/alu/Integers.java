package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Output;
import shale.backend.gcn.select.emit.Selection;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/** Integer arithmetic on operands of up to 32 bits. */
public final class Integers {

    private final Emitter emit;
    private final BitFields fields;

    Integers(Selection selection) {
        emit = selection.emit();
        fields = selection.fields();
    }

    /** An operation with two operands of one size, or a shift. */
    public Operand binary(Op op, int size, Operand a, Operand b) {
        return switch (op) {
            case IADD -> add(shortest(a, size), shortest(b, size));
            case ISUB -> subtract(a, shortest(b, size));
            case IMUL, AMUL -> multiply(size, a, b);
            case IAND -> and(a, b);
            case IOR -> bitwise(Opcode.S_OR_B32, Opcode.V_OR_B32, a, b);
            case IXOR -> bitwise(Opcode.S_XOR_B32, Opcode.V_XOR_B32, a, b);
            case IMIN -> extreme(Opcode.S_MIN_I32, Opcode.V_MIN_I32, size, true, a, b);
            case IMAX -> extreme(Opcode.S_MAX_I32, Opcode.V_MAX_I32, size, true, a, b);
            case UMIN -> extreme(Opcode.S_MIN_U32, Opcode.V_MIN_U32, size, false, a, b);
            case UMAX -> extreme(Opcode.S_MAX_U32, Opcode.V_MAX_U32, size, false, a, b);
            case ISHL -> shiftLeft(a, count(b, size));
            case ISHR, USHR -> shiftRight(size, op == Op.ISHR, a, count(b, size));
            case IMUL_HIGH -> emit.either(Opcode.S_MUL_HI_I32, Opcode.V_MUL_HI_I32, a, b);
            case UMUL_HIGH -> emit.either(Opcode.S_MUL_HI_U32, Opcode.V_MUL_HI_U32, a, b);
            case BFM -> emit.either(Opcode.S_BFM_B32, Opcode.V_BFM_B32, a, b);
            case UADD_SAT -> saturating(adder(), a, b);
            case USUB_SAT -> saturating(subtracter(), a, b);
            case UABS_USUB -> emit.vector(Opcode.V_SAD_U32, a, b, Literals.ZERO);
            default -> throw new IllegalArgumentException(op + " is not a binary integer operation");
        };
    }

    /** A narrow negative constant is inline only once it is sign-extended. */
    private Operand shortest(Operand operand, int size) {
        return Literals.isConstant(operand) ? fields.extend(operand, size, true) : operand;
    }

    private Opcode adder() {
        return emit.has(Opcode.V_ADD_U32) ? Opcode.V_ADD_U32 : Opcode.V_ADD_CO_U32;
    }

    private Opcode subtracter() {
        return emit.has(Opcode.V_SUB_U32) ? Opcode.V_SUB_U32 : Opcode.V_SUB_CO_U32;
    }

    public Operand add(Operand a, Operand b) {
        if (Literals.isConstant(a) && Literals.isConstant(b)) {
            return Literals.of((int) (Literals.bits(a) + Literals.bits(b)));
        }
        if (Literals.isZero(a) || Literals.isZero(b)) {
            return Literals.isZero(a) ? b : a;
        }
        return emit.either(Opcode.S_ADD_I32, adder(), a, b);
    }

    public Operand subtract(Operand a, Operand b) {
        return emit.either(Opcode.S_SUB_I32, subtracter(), a, b);
    }

    private Operand saturating(Opcode opcode, Operand a, Operand b) {
        return emit.vectorInstruction(opcode, Output.CLAMPED, a, b).value();
    }

    private Operand multiply(int size, Operand a, Operand b) {
        if (Literals.isConstant(b)
                && Long.bitCount(Literals.bits(b) - 1) == 1
                && Registers.isVector(a)
                && emit.has(Opcode.V_LSHL_ADD_U32)) {
            return emit.vector(
                    Opcode.V_LSHL_ADD_U32, a, Literals.of(Long.numberOfTrailingZeros(Literals.bits(b) - 1)), a);
        }
        return emit.either(Opcode.S_MUL_I32, size < Integer.SIZE ? Opcode.V_MUL_U32_U24 : Opcode.V_MUL_LO_U32, a, b);
    }

    public Operand and(Operand a, Operand b) {
        if (Literals.isConstant(a) && !Literals.isConstant(b)) {
            return and(b, a);
        }
        int width = fields.activeBits(b);
        if (Literals.isConstant(b) && Literals.bits(b) == Bits.mask(width)) {
            return width == 0 ? b : fields.extend(a, width, false);
        }
        Operand result = emit.either(Opcode.S_AND_B32, Opcode.V_AND_B32, a, b);
        return fields.extended(result, Math.min(width, fields.activeBits(a)), false);
    }

    private Operand bitwise(Opcode scalar, Opcode vector, Operand a, Operand b) {
        if (Literals.isZero(a) || Literals.isZero(b)) {
            return Literals.isZero(a) ? b : a;
        }
        return combined(emit.either(scalar, vector, a, b), a, b);
    }

    /** Notes that a new value has no bit above those of two others. */
    Operand combined(Operand result, Operand a, Operand b) {
        return fields.extended(result, Math.max(fields.activeBits(a), fields.activeBits(b)), false);
    }

    private Operand extreme(Opcode scalar, Opcode vector, int size, boolean signed, Operand a, Operand b) {
        Operand result = emit.either(scalar, vector, fields.extend(a, size, signed), fields.extend(b, size, signed));
        return fields.extended(result, size, signed);
    }

    /** The hardware takes a count modulo 32, and the IR modulo the size. */
    private Operand count(Operand count, int size) {
        return size < Integer.SIZE || Literals.isConstant(count) ? and(count, Literals.of(size - 1)) : count;
    }

    public Operand shiftLeft(Operand a, Operand count) {
        if (Literals.isZero(count)) {
            return a;
        }
        if (Literals.isConstant(a) && Literals.isConstant(count)) {
            return Literals.of((int) Literals.bits(a) << Literals.bits(count));
        }
        Operand result = shift(Opcode.S_LSHL_B32, Opcode.V_LSHLREV_B32, a, count);
        return Literals.isConstant(count)
                ? fields.extended(result, fields.activeBits(a) + (int) Literals.bits(count), false)
                : result;
    }

    private Operand shiftRight(int size, boolean signed, Operand a, Operand count) {
        if (Literals.isConstant(count)) {
            int distance = (int) Literals.bits(count);
            return fields.extract(a, distance, size - distance, signed);
        }
        Operand whole = fields.extend(a, size, signed);
        return signed
                ? shift(Opcode.S_ASHR_I32, Opcode.V_ASHRREV_I32, whole, count)
                : fields.extended(
                        shift(Opcode.S_LSHR_B32, Opcode.V_LSHRREV_B32, whole, count), fields.activeBits(whole), false);
    }

    /** The vector shifts take their count first. */
    Operand shift(Opcode scalar, Opcode vector, Operand a, Operand count) {
        return Emitter.areScalar(a, count) ? emit.scalar(scalar, a, count) : emit.vector(vector, count, a);
    }

    /** {@code high << count | low}. */
    public Operand shiftOr(Operand high, int count, Operand low) {
        Operand distance = Literals.of(count);
        if (emit.has(Opcode.V_LSHL_OR_B32)
                && Registers.isVector(high)
                && !Literals.isZero(low)
                && emit.fitsOneInstruction(low)) {
            Operand result = emit.vector(Opcode.V_LSHL_OR_B32, high, distance, low);
            return fields.extended(result, Math.max(fields.activeBits(high) + count, fields.activeBits(low)), false);
        }
        return binary(Op.IOR, Integer.SIZE, shiftLeft(high, distance), low);
    }

    /** An operation with one operand. */
    public Operand unary(Op op, int size, Operand a) {
        return switch (op) {
            case INEG -> subtract(Literals.ZERO, a);
            case IABS -> absolute(fields.extend(a, size, true));
            case INOT -> emit.either(Opcode.S_NOT_B32, Opcode.V_NOT_B32, a);
            case BIT_COUNT ->
                Emitter.areScalar(a)
                        ? emit.scalar(Opcode.S_BCNT1_I32_B32, a)
                        : emit.vector(Opcode.V_BCNT_U32_B32, a, Literals.ZERO);
            case BITFIELD_REVERSE -> emit.either(Opcode.S_BREV_B32, Opcode.V_BFREV_B32, a);
            case FIND_LSB -> emit.either(Opcode.S_FF1_I32_B32, Opcode.V_FFBL_B32, a);
            case UFIND_MSB -> fromBottom(emit.either(Opcode.S_FLBIT_I32_B32, Opcode.V_FFBH_U32, a));
            case IFIND_MSB -> fromBottom(emit.either(Opcode.S_FLBIT_I32, Opcode.V_FFBH_I32, a));
            case UCLZ ->
                binary(Op.UMIN, size, emit.either(Opcode.S_FLBIT_I32_B32, Opcode.V_FFBH_U32, a), Literals.of(size));
            default -> throw new IllegalArgumentException(op + " is not a unary integer operation");
        };
    }

    private Operand absolute(Operand a) {
        return Emitter.areScalar(a)
                ? emit.scalar(Opcode.S_ABS_I32, a)
                : emit.vector(Opcode.V_MAX_I32, a, subtract(Literals.ZERO, a));
    }

    /** Turns a bit's distance from the top into its index. Only -1, for no bit, has the bits that the maximum keeps. */
    private Operand fromBottom(Operand distance) {
        Operand index = binary(Op.IXOR, Integer.SIZE, distance, Literals.of(Integer.SIZE - 1));
        Operand missing = fields.extract(distance, Integer.SIZE - 1, 1, true);
        return binary(Op.UMAX, Integer.SIZE, index, missing);
    }

    /** An operation on three 32-bit operands. */
    public Operand ternary(Op op, Operand a, Operand b, Operand c) {
        return switch (op) {
            case IMIN3 -> extreme(Opcode.V_MIN3_I32, Op.IMIN, a, b, c);
            case IMAX3 -> extreme(Opcode.V_MAX3_I32, Op.IMAX, a, b, c);
            case UMIN3 -> extreme(Opcode.V_MIN3_U32, Op.UMIN, a, b, c);
            case UMAX3 -> extreme(Opcode.V_MAX3_U32, Op.UMAX, a, b, c);
            case IMED3 -> emit.vector(Opcode.V_MED3_I32, a, b, c);
            case UMED3 -> emit.vector(Opcode.V_MED3_U32, a, b, c);
            case UBFE, IBFE -> extract(op == Op.IBFE, a, b, c);
            case BITFIELD_SELECT ->
                Emitter.areScalar(a, b, c)
                        ? emit.scalar(Opcode.S_OR_B32, and(a, b), emit.scalar(Opcode.S_ANDN2_B32, c, a))
                        : emit.vector(Opcode.V_BFI_B32, a, b, c);
            default -> throw new IllegalArgumentException(op + " is not a ternary integer operation");
        };
    }

    private Operand extreme(Opcode vector, Op pairwise, Operand a, Operand b, Operand c) {
        return Emitter.areScalar(a, b, c)
                ? binary(pairwise, Integer.SIZE, binary(pairwise, Integer.SIZE, a, b), c)
                : emit.vector(vector, a, b, c);
    }

    private Operand extract(boolean signed, Operand a, Operand offset, Operand width) {
        if (Literals.isConstant(offset) && Literals.isConstant(width)) {
            int from = (int) Literals.bits(offset) & (Integer.SIZE - 1);
            int count = (int) Literals.bits(width) & (Integer.SIZE - 1);
            if (count > 0 && from + count <= Integer.SIZE) {
                return fields.extract(a, from, count, signed);
            }
        }
        return emit.vector(signed ? Opcode.V_BFE_I32 : Opcode.V_BFE_U32, a, offset, width);
    }
}
