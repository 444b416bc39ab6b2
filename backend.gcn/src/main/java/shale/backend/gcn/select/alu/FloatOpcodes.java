package shale.backend.gcn.select.alu;

import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/** The instructions that do a float operation by themselves, for halves, floats and doubles. */
public final class FloatOpcodes {
    private FloatOpcodes() {}

    static Opcode sized(int size, Opcode half, Opcode single, Opcode wide) {
        return size == Short.SIZE ? half : size == Integer.SIZE ? single : wide;
    }

    public static Opcode of(Op op, int size) {
        // spotless:off
        return switch (op) {
            case FADD -> sized(size, Opcode.V_ADD_F16, Opcode.V_ADD_F32, Opcode.V_ADD_F64);
            case FMUL -> sized(size, Opcode.V_MUL_F16, Opcode.V_MUL_F32, Opcode.V_MUL_F64);
            case FFMA -> sized(size, Opcode.V_FMA_F16, Opcode.V_FMA_F32, Opcode.V_FMA_F64);
            case FMIN -> sized(size, Opcode.V_MIN_F16, Opcode.V_MIN_F32, Opcode.V_MIN_F64);
            case FMAX -> sized(size, Opcode.V_MAX_F16, Opcode.V_MAX_F32, Opcode.V_MAX_F64);
            case FFLOOR -> sized(size, Opcode.V_FLOOR_F16, Opcode.V_FLOOR_F32, Opcode.V_FLOOR_F64);
            case FCEIL -> sized(size, Opcode.V_CEIL_F16, Opcode.V_CEIL_F32, Opcode.V_CEIL_F64);
            case FTRUNC -> sized(size, Opcode.V_TRUNC_F16, Opcode.V_TRUNC_F32, Opcode.V_TRUNC_F64);
            case FROUND_EVEN -> sized(size, Opcode.V_RNDNE_F16, Opcode.V_RNDNE_F32, Opcode.V_RNDNE_F64);
            case FFRACT -> sized(size, Opcode.V_FRACT_F16, Opcode.V_FRACT_F32, Opcode.V_FRACT_F64);
            case LDEXP -> sized(size, Opcode.V_LDEXP_F16, Opcode.V_LDEXP_F32, Opcode.V_LDEXP_F64);
            case FREXP_SIG -> sized(size, Opcode.V_FREXP_MANT_F16, Opcode.V_FREXP_MANT_F32, Opcode.V_FREXP_MANT_F64);
            case FREXP_EXP ->
                sized(size, Opcode.V_FREXP_EXP_I16_F16, Opcode.V_FREXP_EXP_I32_F32, Opcode.V_FREXP_EXP_I32_F64);
            case FRCP -> sized(size, Opcode.V_RCP_F16, Opcode.V_RCP_F32, Opcode.V_RCP_F64);
            case FSQRT -> sized(size, Opcode.V_SQRT_F16, Opcode.V_SQRT_F32, Opcode.V_SQRT_F64);
            case FRSQ -> sized(size, Opcode.V_RSQ_F16, Opcode.V_RSQ_F32, Opcode.V_RSQ_F64);
            case FLT -> sized(size, Opcode.V_CMP_LT_F16, Opcode.V_CMP_LT_F32, Opcode.V_CMP_LT_F64);
            case FGE -> sized(size, Opcode.V_CMP_GE_F16, Opcode.V_CMP_GE_F32, Opcode.V_CMP_GE_F64);
            case FEQ -> sized(size, Opcode.V_CMP_EQ_F16, Opcode.V_CMP_EQ_F32, Opcode.V_CMP_EQ_F64);
            case FNE, F2B -> sized(size, Opcode.V_CMP_NEQ_F16, Opcode.V_CMP_NEQ_F32, Opcode.V_CMP_NEQ_F64);
            case FEXP2 -> size == Short.SIZE ? Opcode.V_EXP_F16 : Opcode.V_EXP_F32;
            case FLOG2 -> size == Short.SIZE ? Opcode.V_LOG_F16 : Opcode.V_LOG_F32;
            case FMIN3 -> Opcode.V_MIN3_F32;
            case FMAX3 -> Opcode.V_MAX3_F32;
            case FMED3 -> Opcode.V_MED3_F32;
            default -> throw new IllegalArgumentException(op + " is not one float instruction");
        };
        // spotless:on
    }
}
