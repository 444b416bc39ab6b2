package shale.opt.algebraic.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.source.Location;

/**
 * One rule, with its sizes and widths inferred.
 *
 * @param name its label, or else its file and line
 * @param terms every term at the index of its id
 * @param patternLength how many of those make up the pattern
 */
public record Rule(
        String name,
        Location location,
        boolean inexact,
        List<Term> terms,
        int patternLength,
        @Nullable Condition condition,
        Term replacement,
        Classes sizes,
        Classes widths) {
    /** The most terms that a pattern may have. */
    public static final int MAX_PATTERN = 64;

    /** The most terms that a whole rule may have. */
    public static final int MAX_TERMS = 192;

    public Term.Apply pattern() {
        return (Term.Apply) terms.get(0);
    }

    /** The size of a term whose class has nothing in the pattern: fixed, or else that of a new boolean. */
    public int unmatchedSize(int term, int booleanSize) {
        int allowed = sizes.allowed(term);
        return Integer.bitCount(allowed) == 1 ? allowed : booleanSize;
    }

    /** The least width that a term may have. */
    public int leastWidth(int term) {
        return Integer.numberOfTrailingZeros(widths.allowed(term));
    }
}
