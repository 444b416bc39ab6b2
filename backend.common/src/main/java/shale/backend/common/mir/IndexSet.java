package shale.backend.common.mir;

/** A set of the numbers below a fixed size. Unlike a {@code BitSet}, it has no length to keep up at each change. */
public final class IndexSet {
    /** The bit at the size itself is never set, which ends every search for an absent number. */
    private final long[] words;

    public IndexSet(int size) {
        words = new long[size / Long.SIZE + 1];
    }

    public void add(int index) {
        words[index / Long.SIZE] |= 1L << index;
    }

    public void remove(int index) {
        words[index / Long.SIZE] &= ~(1L << index);
    }

    /** The first member from an index on, or -1. */
    public int next(int from) {
        return search(from, 0);
    }

    /** The first number from an index on that is not a member. */
    public int nextAbsent(int from) {
        return Math.max(from, search(from, -1L));
    }

    private int search(int from, long inversion) {
        long mask = -1L << from;
        for (int word = from / Long.SIZE; word < words.length; word++) {
            long found = (words[word] ^ inversion) & mask;
            if (found != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(found);
            }
            mask = -1L;
        }
        return -1;
    }
}
