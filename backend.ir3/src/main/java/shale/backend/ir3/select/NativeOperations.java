package shale.backend.ir3.select;

import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.service.Target;

/** The operations that selection takes. The hardware's multiply-add rounds twice, so it cannot serve for ffma. */
public final class NativeOperations implements Target.NativeOperations {
    @Override
    public boolean contains(Opcode opcode, int operandSize, int resultSize) {
        if (!(opcode instanceof Op op)) {
            return false;
        }
        boolean arithmetic = operandSize == Short.SIZE || operandSize == Integer.SIZE;
        boolean narrow = operandSize < Long.SIZE && resultSize < Long.SIZE;
        return switch (op) {
            case VEC, PACK_64_2X32_SPLIT, UNPACK_64_2X32_SPLIT_X, UNPACK_64_2X32_SPLIT_Y -> true;
            case PACK_32_2X16_SPLIT, UNPACK_32_2X16_SPLIT_X, UNPACK_32_2X16_SPLIT_Y -> true;
            case BCSEL, INOT, IAND, IOR, IXOR, IEQ, INE, I2I, U2U, B2B, B2I, B2F -> narrow;
            case FADD, FSUB, FMUL, FMIN, FMAX, FNEG, FABS, FSAT, FSIGN -> arithmetic;
            case FFLOOR, FCEIL, FTRUNC, FROUND_EVEN, FRCP, FRSQ, FSQRT, FEXP2, FLOG2 -> arithmetic;
            case FLT, FGE, FEQ, FNE, ILT, IGE, ULT, UGE -> arithmetic;
            case IADD, ISUB, INEG, IABS, IMIN, IMAX, UMIN, UMAX, ISHL, ISHR, USHR -> arithmetic;
            case IADD_SAT, ISUB_SAT, UADD_SAT, USUB_SAT -> arithmetic;
            case F2F, F2F_RTNE, F2F_RTZ, F2FMP, I2F, U2F -> arithmetic && narrow;
            case F2I, F2U -> arithmetic && narrow && resultSize > Byte.SIZE;
            case IMUL -> operandSize == Short.SIZE;
            case FSIN, FCOS, UMUL_LOW, IMADSH_MIX16, IMUL24, UMUL24, IMAD24 -> operandSize == Integer.SIZE;
            case BIT_COUNT, BITFIELD_REVERSE, FIND_LSB, UFIND_MSB, IFIND_MSB -> operandSize == Integer.SIZE;
            default -> false;
        };
    }
}
