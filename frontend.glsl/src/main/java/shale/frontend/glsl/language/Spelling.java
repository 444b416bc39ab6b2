package shale.frontend.glsl.language;

import java.util.Locale;

/** Finds the name that a misspelt one probably meant. */
public final class Spelling {
    private static final int MAX_LENGTH = 64;

    private Spelling() {}

    /** The end of a message that offers the nearest candidate, or the empty string if none is near. */
    public static String suggestion(String word, Iterable<String> candidates) {
        if (word.length() > MAX_LENGTH) {
            return "";
        }
        String best = null;
        int bestDistance = word.length() / 3 + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - word.length()) <= bestDistance && !candidate.equals(word)) {
                int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < bestDistance
                        || (distance == bestDistance && best != null && candidate.compareTo(best) < 0)) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return best == null ? "" : "; did you mean '" + best + "'?";
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                    continue;
                }
                int replaced = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                table[i][j] = Math.min(replaced, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    table[i][j] = Math.min(table[i][j], table[i - 2][j - 2] + 1);
                }
            }
        }
        return table[a.length()][b.length()];
    }
}
