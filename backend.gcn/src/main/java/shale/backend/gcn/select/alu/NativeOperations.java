package shale.backend.gcn.select.alu;

import shale.ir.api.opcode.Op;
import shale.ir.api.service.Target;

/** The operations that selection takes, which are the same on both chips. Passes lower all others. */
public final class NativeOperations implements Target.NativeOperations {
    @Override
    public boolean contains(shale.ir.api.opcode.Opcode opcode, int operandSize, int resultSize) {
        return opcode instanceof Op op && accepts(op, operandSize, resultSize);
    }

    static boolean accepts(Op op, int operandSize, int resultSize) {
        return switch (op) {
            case VEC, BCSEL, INOT, IAND, IOR, IXOR, ISHL, ISHR, USHR -> true;
            case INEG, IADD, ISUB, IMUL, AMUL, IMIN, IMAX, UMIN, UMAX -> true;
            case FLT, FGE, FEQ, FNE, ILT, IGE, ULT, UGE, IEQ, INE -> true;
            case FNEG, FABS, FSAT, FFLOOR, FCEIL, FTRUNC, FROUND_EVEN, FFRACT, LDEXP, FREXP_SIG, FREXP_EXP -> true;
            case FADD, FSUB, FMUL, FFMA, FMIN, FMAX, FRCP, FSQRT, FRSQ -> true;
            case B2F, B2I, B2B, F2B, I2B, I2I, U2U, F2FMP -> true;
            case PACK_64_2X32_SPLIT, UNPACK_64_2X32_SPLIT_X, UNPACK_64_2X32_SPLIT_Y -> true;
            case PACK_32_2X16_SPLIT, UNPACK_32_2X16_SPLIT_X, UNPACK_32_2X16_SPLIT_Y -> true;
            case CUBE_FACE_INDEX, CUBE_FACE_COORD, IMUL24, UMUL24, IMAD24, UCLZ, UBFE, IBFE, BFM -> true;
            case IABS, FEXP2, FLOG2, FSIN, FCOS, I2F, U2F -> operandSize < Long.SIZE;
            case F2I, F2U -> resultSize < Long.SIZE;
            case FDIV -> operandSize == Long.SIZE;
            // Through a float, a double would be rounded twice.
            case F2F, F2F_RTNE, F2F_RTZ -> operandSize < Long.SIZE || resultSize > Short.SIZE;
            case FSIGN, FMIN3, FMAX3, FMED3, IMIN3, IMAX3, IMED3, UMIN3, UMAX3, UMED3 -> operandSize == Integer.SIZE;
            case IMUL_HIGH, UMUL_HIGH, UADD_SAT, USUB_SAT, UABS_USUB, BITFIELD_SELECT -> operandSize == Integer.SIZE;
            case BIT_COUNT, BITFIELD_REVERSE, FIND_LSB, UFIND_MSB, IFIND_MSB -> operandSize == Integer.SIZE;
            default -> false;
        };
    }
}
