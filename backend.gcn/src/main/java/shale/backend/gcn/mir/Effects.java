package shale.backend.gcn.mir;

import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/** The {@link Resources} that opcodes and special registers stand for. */
final class Effects {
    private static final int[] READS = new int[Opcode.values().length];
    private static final int[] WRITES = new int[READS.length];

    private static final boolean[] USES_MASK = new boolean[READS.length];

    static {
        for (Opcode opcode : Opcode.values()) {
            for (int i = 0; i < Field.OPERANDS; i++) {
                USES_MASK[opcode.ordinal()] |= opcode.type(Field.at(i)) == OperandType.MASK;
            }
            READS[opcode.ordinal()] = (opcode.has(Trait.READS_SCC) ? Resources.SCC : 0)
                    | (Trait.readsExec(opcode) ? Resources.EXEC : 0)
                    | (Trait.readsM0(opcode, Chip.GFX803) ? Resources.M0 : 0)
                    | (opcode.format().isVectorAlu() || opcode == Opcode.S_GETREG_B32 ? Resources.MODE : 0);
            WRITES[opcode.ordinal()] = (opcode.has(Trait.WRITES_SCC) ? Resources.SCC : 0)
                    | (opcode.has(Trait.WRITES_EXEC) ? Resources.EXEC : 0)
                    | otherWrites(opcode);
        }
    }

    private Effects() {}

    static int reads(Opcode opcode) {
        return READS[opcode.ordinal()];
    }

    static int writes(Opcode opcode) {
        return WRITES[opcode.ordinal()];
    }

    static boolean usesMask(Opcode opcode) {
        return USES_MASK[opcode.ordinal()];
    }

    private static int otherWrites(Opcode opcode) {
        return switch (opcode) {
            case S_SETREG_B32, S_SETREG_IMM32_B32 -> Resources.MODE;
            case S_GETPC_B64 -> Resources.SCC;
            case S_BARRIER -> Resources.GLOBAL | Resources.SHARED;
            case S_NOP, S_SLEEP, S_SETPRIO -> Resources.OTHER;
            default -> 0;
        };
    }

    /** The memory that an opcode accesses unless it is told otherwise. */
    static int memory(Opcode opcode) {
        return switch (opcode.format()) {
            case SMEM, MUBUF, MTBUF, MIMG, FLAT, GLOBAL -> Resources.GLOBAL;
            case SCRATCH -> Resources.PRIVATE;
            case DS -> opcode.has(Trait.LOAD | Trait.STORE | Trait.ATOMIC) ? Resources.SHARED : 0;
            case EXPORT -> Resources.EXPORT;
            default -> 0;
        };
    }

    /** The resource behind an operand that names a special register. */
    static int named(Operand operand) {
        if (!(operand instanceof Register register)) {
            return 0;
        }
        return switch (register.index() & ~1) {
            case Operands.EXEC -> Resources.EXEC;
            case Operands.M0 -> Resources.M0;
            case Operands.FLAT_SCRATCH -> Resources.PRIVATE;
            default -> throw new IllegalArgumentException(register + " belongs to the register allocator");
        };
    }
}
