package shale.ir.api.service;

/** The stretches of a pipeline, in order. Within one, the order follows from what each pass declares. */
public enum Phase {
    /** Fixes specialization constants, turns variables into values and slots, and scalarizes. */
    NORMALIZE,
    /** Works across the stages of a program. */
    LINK,
    /** Target-neutral optimization. It ends by turning derefs into offsets, so that those are optimized too. */
    OPTIMIZE,
    /** Replaces what the target lacks. The generic rules, which might undo that, no longer run. */
    LOWER,
    /** Fuses and tidies for instruction selection. */
    LATE
}
