package shale.opt.algebraic.match;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shale.ir.api.Operation;
import shale.opt.algebraic.syntax.Rule;

/**
 * Ends rewriting that would never end. Whatever a rule builds descends from the operation that it replaces, and one
 * operation's descendants may be rewritten only so often.
 */
final class Lineage {
    private static final int LIMIT = 400;

    /** By value id: the number of its family, or 0 if no rule has touched or built it. */
    private int[] families = {};

    private int[] rewrites = new int[16];
    private int familyCount;
    private final Set<Rule> suspects = new LinkedHashSet<>();

    boolean isExhausted(Operation root) {
        return root.id() < families.length && rewrites[families[root.id()]] >= LIMIT;
    }

    /**
     * Notes that a rule has replaced a root with the values from an id up.
     *
     * @return the rules that keep each other going if this was the last rewrite allowed, otherwise none
     */
    List<Rule> record(Rule rule, Operation root, int firstNewId) {
        int valueCount = root.shader().valueCount();
        if (families.length < valueCount) {
            families = Arrays.copyOf(families, valueCount + valueCount / 2);
        }
        int family = families[root.id()] != 0 ? families[root.id()] : ++familyCount;
        if (family == rewrites.length) {
            rewrites = Arrays.copyOf(rewrites, 2 * family);
        }
        Arrays.fill(families, firstNewId, valueCount, family);
        if (++rewrites[family] > LIMIT / 2) {
            suspects.add(rule);
        }
        return rewrites[family] == LIMIT ? List.copyOf(suspects) : List.of();
    }
}
