package shale.sim.gcn.alu;

/** Bit fields and bit searches. */
public final class Bits {
    private Bits() {}

    /** The lowest {@code width} bits, zero-extended. */
    public static long unsigned(long value, int width) {
        return width >= Long.SIZE ? value : value & ((1L << width) - 1);
    }

    /** The lowest {@code width} bits, sign-extended. */
    public static long signed(long value, int width) {
        return width == 0 ? 0 : width >= Long.SIZE ? value : value << -width >> -width;
    }

    /** The index of the lowest set bit, or -1. */
    static int lowestOne(long value) {
        return value == 0 ? -1 : Long.numberOfTrailingZeros(value);
    }

    /** The number of zeros above the highest set bit, or -1. */
    static int leadingZeros(long value) {
        return value == 0 ? -1 : Long.numberOfLeadingZeros(value);
    }

    static long clamp(long value, long lowest, long highest) {
        return Math.min(Math.max(value, lowest), highest);
    }
}
