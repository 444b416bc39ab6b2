package shale.ir.api.opcode;

/** Scalars of any size held in a {@code long}. The canonical form is zero-extended. */
public final class Bits {
    private Bits() {}

    /** All ones in the low {@code count} bits, for a count from 0 to 64. */
    public static long mask(int count) {
        return count == Long.SIZE ? -1L : (1L << count) - 1;
    }

    public static long truncate(long bits, int bitSize) {
        return bits & mask(bitSize);
    }

    /** Sign-extends the low bits. */
    public static long signed(long bits, int bitSize) {
        int unused = Long.SIZE - bitSize;
        return bits << unused >> unused;
    }

    public static long signBit(int bitSize) {
        return 1L << (bitSize - 1);
    }
}
