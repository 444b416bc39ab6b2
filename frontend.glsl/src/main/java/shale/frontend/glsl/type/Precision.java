package shale.frontend.glsl.type;

/** A precision qualifier, from none to the highest. */
public enum Precision {
    NONE,
    LOW,
    MEDIUM,
    HIGH;

    public Precision max(Precision other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** Whether 16 bits are enough. */
    public boolean isRelaxed() {
        return this == LOW || this == MEDIUM;
    }
}
