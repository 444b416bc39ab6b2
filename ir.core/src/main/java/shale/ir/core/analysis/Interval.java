package shale.ir.core.analysis;

import shale.ir.api.opcode.Bits;

/** The signed integers from {@code min} to {@code max}, both included. */
public record Interval(long min, long max) {
    /** Every number of a bit size. */
    public static Interval all(int bitSize) {
        return new Interval(-Bits.signBit(bitSize), Bits.signBit(bitSize) - 1);
    }

    public boolean isNonNegative() {
        return min >= 0;
    }

    public boolean fitsSigned(int bitSize) {
        Interval all = all(bitSize);
        return min >= all.min && max <= all.max;
    }

    Interval union(Interval other) {
        return new Interval(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** Whether sums and products of two such intervals are sure to fit a {@code long}. */
    boolean isSmall() {
        return fitsSigned(Integer.SIZE);
    }

    Interval plus(Interval other) {
        return fitsSigned(62) && other.fitsSigned(62) ? new Interval(min + other.min, max + other.max) : all(Long.SIZE);
    }

    Interval negated() {
        return min == Long.MIN_VALUE ? all(Long.SIZE) : new Interval(-max, -min);
    }

    Interval times(Interval other) {
        if (!isSmall() || !other.isSmall()) {
            return all(Long.SIZE);
        }
        return scaled(other.min).union(scaled(other.max));
    }

    private Interval scaled(long factor) {
        return new Interval(Math.min(min * factor, max * factor), Math.max(min * factor, max * factor));
    }
}
