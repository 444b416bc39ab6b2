package shale.sim.gcn.wave;

/** Masks with a bit for each lane. */
public final class Lanes {
    public static final int COUNT = 64;
    public static final long ALL = -1L;

    private static final long QUAD_LEADERS = 0x1111111111111111L;

    private Lanes() {}

    public static boolean contains(long mask, int lane) {
        return (mask >>> lane & 1) != 0;
    }

    /** The lowest lane in a mask; {@link #COUNT} if it is empty. */
    public static int first(long mask) {
        return Long.numberOfTrailingZeros(mask);
    }

    /** The next lane in a mask after this one; {@link #COUNT} if there is none. */
    public static int next(long mask, int lane) {
        return first(mask & (-2L << lane));
    }

    /** The mask of the lowest {@code count} lanes. */
    public static long lowest(int count) {
        return count >= COUNT ? ALL : (1L << count) - 1;
    }

    /** All lanes of each quad that has one in the mask. */
    public static long wholeQuads(long mask) {
        return ((mask | mask >>> 1 | mask >>> 2 | mask >>> 3) & QUAD_LEADERS) * 15;
    }
}
