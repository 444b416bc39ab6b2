package shale.backend.ir3.mir;

import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.isa.ir3.Registers;

/** The state that orders instructions, as bits. */
public final class Resources {
    public static final int PREDICATE = 1;
    public static final int ADDRESS = 1 << 1;
    public static final int SHARED_REGISTERS = 1 << 2;

    /** Buffers and images, which may alias each other. */
    public static final int GLOBAL = 1 << 3;

    public static final int LOCAL = 1 << 4;
    public static final int PRIVATE = 1 << 5;

    /** What the preamble writes. Nothing reads it in the same block. */
    public static final int CONSTANTS = 1 << 6;

    private Resources() {}

    /** The resource behind an operand that names a special register. */
    static int named(Operand operand) {
        if (!Files.isSpecial(operand)) {
            return 0;
        }
        int number = ((Register) operand).index();
        if (number >= Registers.A0) {
            return number >= Registers.P0 ? PREDICATE : ADDRESS;
        }
        return number >= Registers.FIRST_SHARED + Files.FIRST_SHARED_TEMPORARY ? SHARED_REGISTERS : 0;
    }
}
