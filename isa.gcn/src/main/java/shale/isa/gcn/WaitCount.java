package shale.isa.gcn;

/** The immediate of s_waitcnt: how many operations of each kind may still be outstanding. */
public final class WaitCount {
    /** The highest expcnt, which does not wait. */
    public static final int EXPORT_LIMIT = 7;
    /** The highest lgkmcnt, which does not wait. */
    public static final int LGKM_LIMIT = 15;

    private WaitCount() {}

    /** The highest vmcnt, which does not wait. */
    public static int vectorMemoryLimit(Chip chip) {
        return chip == Chip.GFX900 ? 63 : 15;
    }

    /** Counts past a limit are taken as that limit. */
    public static int encode(int vectorMemory, int export, int lgkm, Chip chip) {
        int memory = Math.min(vectorMemory, vectorMemoryLimit(chip));
        return (memory & 15)
                | (memory >> 4) << 14
                | Math.min(export, EXPORT_LIMIT) << 4
                | Math.min(lgkm, LGKM_LIMIT) << 8;
    }

    public static int vectorMemory(int immediate, Chip chip) {
        return ((immediate & 15) | (immediate >> 14) << 4) & vectorMemoryLimit(chip);
    }

    public static int export(int immediate) {
        return immediate >> 4 & EXPORT_LIMIT;
    }

    public static int lgkm(int immediate) {
        return immediate >> 8 & LGKM_LIMIT;
    }
}
