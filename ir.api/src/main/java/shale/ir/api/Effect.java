package shale.ir.api;

/** What an instruction depends on or does besides turning operands into a result, from least to most. */
public enum Effect {
    /** Nothing: it can be numbered, moved and removed. A load may still be unsafe to run where it did not. */
    NONE,
    /** It reads the other lanes of its quad. It can be numbered and hoisted, but never moved into a construct. */
    QUAD,
    /** It reads memory or state that can change. It can be removed if it is unused. */
    READS,
    /** It depends on which lanes are active. It can be removed if it is unused, and stays in its block. */
    SUBGROUP,
    /** It changes something, or decides what runs. */
    WRITES;

    /** Whether an equivalent instruction that dominates this one can stand in for it. */
    public boolean isNumberable() {
        return this == NONE || this == QUAD;
    }

    public boolean isRemovable() {
        return this != WRITES;
    }
}
