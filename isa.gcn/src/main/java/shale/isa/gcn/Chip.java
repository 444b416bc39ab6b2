package shale.isa.gcn;

import java.util.Locale;

/** The supported processors. */
public enum Chip {
    /** GCN 3 (Polaris). */
    GFX803,
    /** GCN 5 (Vega). */
    GFX900;

    public static final int WAVE_SIZE = 64;
    public static final int SGPR_LIMIT = 102;
    public static final int VGPR_LIMIT = 256;
    public static final int LDS_LIMIT = 65536;

    /** The name on the command line and in LLVM. */
    public String targetName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
