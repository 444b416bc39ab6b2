package shale.ir.api.source;

/**
 * Packs a file index, a line and a column into one {@code long}, so that every token and instruction can carry its
 * position without an allocation. Lines and columns count from 1; {@link SourceFiles} names the files.
 */
public final class Positions {
    /** The position of something that no source text stands behind. */
    public static final long NONE = 0;

    private static final int COLUMN_BITS = 20;
    private static final int LINE_BITS = 31;
    private static final int MAX_COLUMN = (1 << COLUMN_BITS) - 1;

    /** How many files a position can tell apart. */
    public static final int MAX_FILES = 1 << (Long.SIZE - LINE_BITS - COLUMN_BITS);

    private Positions() {}

    public static long of(int file, int line, int column) {
        return (long) file << (LINE_BITS + COLUMN_BITS)
                | (long) (line & Integer.MAX_VALUE) << COLUMN_BITS
                | Math.min(column, MAX_COLUMN);
    }

    public static int file(long position) {
        return (int) (position >>> (LINE_BITS + COLUMN_BITS));
    }

    public static int line(long position) {
        return (int) (position >>> COLUMN_BITS) & Integer.MAX_VALUE;
    }

    public static int column(long position) {
        return (int) position & MAX_COLUMN;
    }
}
