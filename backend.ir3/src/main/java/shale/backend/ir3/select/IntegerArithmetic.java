package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.ir.api.Operation;
import shale.ir.api.opcode.Op;
import shale.isa.ir3.Alu;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;

/** Selects integer operations on 16 and 32 bits. */
final class IntegerArithmetic {
    private final Emitter emit;
    private final Values values;

    IntegerArithmetic(Selection selection) {
        emit = selection.emit();
        values = selection.values();
    }

    /** The instruction that does an operation by itself. */
    static Ir3Op opcode(Op op) {
        return switch (op) {
            case IADD, UADD_SAT -> Ir3Op.ADD_U;
            case ISUB, USUB_SAT -> Ir3Op.SUB_U;
            case IADD_SAT -> Ir3Op.ADD_S;
            case ISUB_SAT -> Ir3Op.SUB_S;
            case IMIN -> Ir3Op.MIN_S;
            case IMAX -> Ir3Op.MAX_S;
            case UMIN -> Ir3Op.MIN_U;
            case UMAX -> Ir3Op.MAX_U;
            case IAND -> Ir3Op.AND_B;
            case IOR -> Ir3Op.OR_B;
            case IXOR -> Ir3Op.XOR_B;
            case ISHL -> Ir3Op.SHL_B;
            case ISHR -> Ir3Op.ASHR_B;
            case USHR -> Ir3Op.SHR_B;
            case IMUL, IMUL24 -> Ir3Op.MUL_S24;
            case UMUL24 -> Ir3Op.MUL_U24;
            case UMUL_LOW -> Ir3Op.MULL_U;
            default -> throw new IllegalArgumentException("no one instruction does " + op);
        };
    }

    Operand select(Operation operation) {
        Op op = (Op) operation.opcode();
        Operand a = values.of(operation.operand(0));
        Operand b = operation.operandCount() > 1 ? values.of(operation.operand(1)) : a;
        return switch (op) {
            case INEG -> emit.op(Ir3Op.ABSNEG_S, Signed.of(a).negate()).value();
            case IABS -> emit.op(Ir3Op.ABSNEG_S, Signed.of(a).magnitude()).value();
            case INOT -> emit.op(Ir3Op.NOT_B, a);
            case ISHL, ISHR, USHR -> emit.op(opcode(op), a, emit.resize(b, Emitter.shapeOf(a)));
            case IADD_SAT, ISUB_SAT, UADD_SAT, USUB_SAT ->
                emit.op(opcode(op), Signed.of(a), Signed.of(b))
                        .set(Alu.SATURATE, true)
                        .value();
            case IMAD24 ->
                emit.multiplyAdd(Ir3Op.MAD_S24, Signed.of(a), Signed.of(b), Signed.of(values.of(operation.operand(2))))
                        .value();
            case IMADSH_MIX16 -> emit.op(Ir3Op.MADSH_M16, a, b, values.of(operation.operand(2)));
            case BITFIELD_REVERSE -> emit.op(Ir3Op.BFREV_B, a);
            case FIND_LSB -> emit.op(Ir3Op.CLZ_B, emit.op(Ir3Op.BFREV_B, a));
            case UFIND_MSB -> highestBit(emit.op(Ir3Op.CLZ_B, a));
            case IFIND_MSB -> highestBit(emit.op(Ir3Op.CLZ_S, a));
            case BIT_COUNT -> bitCount(a);
            default -> emit.op(opcode(op), a, b);
        };
    }

    /** Counting leading bits gives -1 where there is no bit to find, which must stay -1. */
    private Operand highestBit(Operand leading) {
        Constant last = Constant.of32(Integer.SIZE - 1);
        return emit.op(Ir3Op.OR_B, emit.op(Ir3Op.SUB_U, last, leading), emit.op(Ir3Op.ASHR_B, leading, last));
    }

    /** The hardware counts the bits of half registers only. */
    private Operand bitCount(Operand bits) {
        Operand[] halves = emit.halves(bits);
        return emit.resize(
                emit.op(Ir3Op.ADD_U, emit.op(Ir3Op.CBITS_B, halves[0]), emit.op(Ir3Op.CBITS_B, halves[1])), FULL);
    }

    /** The low word of a product of words. */
    Operand multiply(Operand a, Operand b) {
        return emit.op(Ir3Op.MADSH_M16, b, a, emit.op(Ir3Op.MADSH_M16, a, b, emit.op(Ir3Op.MULL_U, a, b)));
    }

    /** Changes an integer's size. Widening an unsigned byte by cov would copy its sign. */
    Operand resize(Operand number, int from, int to, boolean signed) {
        if (to <= from) {
            return emit.resize(number, Files.scalar(to));
        }
        if (signed) {
            DataType source = from == Byte.SIZE ? DataType.S8 : DataType.S16;
            return emit.convert(source, to == Short.SIZE ? DataType.S16 : DataType.S32, number);
        }
        if (from == Byte.SIZE) {
            Signed mask = Signed.of(Constant.of16(0xff));
            return emit.op(emit.newValue(Files.scalar(to)), Ir3Op.AND_B, Signed.of(number), mask)
                    .value();
        }
        return emit.resize(number, FULL);
    }
}
