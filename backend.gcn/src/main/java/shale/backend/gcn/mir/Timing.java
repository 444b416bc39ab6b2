package shale.backend.gcn.mir;

import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;

/** The cycle model that scheduling aims at and that the statistics report. */
public final class Timing {
    public static final int ISSUE = 4;
    public static final int SLOW_ISSUE = 16;
    public static final int SCALAR_LOAD = 30;
    public static final int SHARED = 40;
    public static final int VECTOR_MEMORY = 320;

    private Timing() {}

    /** Cycles until a memory operation completes; 0 for anything else. */
    public static int latency(Opcode opcode) {
        Format format = opcode.format();
        return format.isVectorMemory()
                ? VECTOR_MEMORY
                : format == Format.SMEM ? SCALAR_LOAD : format == Format.DS ? SHARED : 0;
    }

    /** Cycles until the wave can issue its next instruction. */
    public static int issue(Opcode opcode) {
        return switch (opcode) {
            case V_EXP_F32,
                    V_LOG_F32,
                    V_RCP_F32,
                    V_RCP_IFLAG_F32,
                    V_RSQ_F32,
                    V_SQRT_F32,
                    V_SIN_F32,
                    V_COS_F32,
                    V_EXP_F16,
                    V_LOG_F16,
                    V_RCP_F16,
                    V_RSQ_F16,
                    V_SQRT_F16,
                    V_SIN_F16,
                    V_COS_F16 -> SLOW_ISSUE;
            default ->
                opcode.type(Field.DST) == OperandType.F64 || opcode.sourceType(0) == OperandType.F64
                        ? SLOW_ISSUE
                        : ISSUE;
        };
    }
}
