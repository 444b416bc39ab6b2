package shale.isa.gcn.abi;

import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Rounding;

/** The low byte of the MODE register. The IEEE bit is off and DX10_CLAMP is on, so clamping turns a NaN into 0. */
public final class FloatMode {
    /** The number of MODE in s_setreg and s_getreg. */
    public static final int REGISTER = 1;

    /** The rounding of 32-bit results: to nearest even if clear, toward zero if all set. */
    public static final int ROUND_32 = 0x03;
    /** The same for 16- and 64-bit results, which share their settings. */
    public static final int ROUND_16_64 = 0x0c;
    /** Keeps 32-bit denormals: the low bit for sources, the high bit for results. v_mad and v_mac never keep them. */
    public static final int DENORMALS_32 = 0x30;

    public static final int DENORMALS_16_64 = 0xc0;

    /** Rounds to nearest even and flushes 32-bit denormals only. */
    public static final int DEFAULT = DENORMALS_16_64;

    private FloatMode() {}

    /** The immediate of an s_setreg or s_getreg for {@code width} bits of MODE from bit {@code offset} up. */
    public static int field(int offset, int width) {
        return REGISTER | offset << 6 | (width - 1) << 11;
    }

    /** The register's value at the start of a wave. Keeping the denormals of halves and doubles costs nothing. */
    public static int of(FloatModes modes) {
        return DENORMALS_16_64
                | (modes.single().denormals() ? DENORMALS_32 : 0)
                | (modes.single().rounding() == Rounding.TOWARD_ZERO ? ROUND_32 : 0)
                | (modes.half().rounding() == Rounding.TOWARD_ZERO ? ROUND_16_64 : 0);
    }
}
