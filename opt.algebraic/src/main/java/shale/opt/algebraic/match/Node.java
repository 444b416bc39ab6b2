package shale.opt.algebraic.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Opcode;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/**
 * A node of a discrimination tree. A path spells the terms of a pattern from the left, so rules that begin alike share
 * the work of matching, and a rule costs nothing beyond the first term that differs from the IR.
 */
final class Node {
    /**
     * A rule whose pattern ends here.
     *
     * @param order its place among the rules; the first one that matches wins
     * @param lowering whether it applies only to what the target lacks
     */
    record Entry(Rule rule, int order, boolean lowering) {}

    /** The least order of any rule at or below this node. */
    final int firstOrder;

    final List<Entry> entries = new ArrayList<>();

    @Nullable
    Node anything;

    @Nullable
    Node anyConstant;

    private @Nullable Map<Opcode, Node> operations;

    /** Sorted. A literal appears with its bits at each of its sizes, and different literals may share bits. */
    private long[] literalBits = {};

    private final List<Node> literalNodes = new ArrayList<>();
    private Term.@Nullable Literal literal;

    Node(int firstOrder) {
        this.firstOrder = firstOrder;
    }

    /** Adds a rule to the tree that this is the root of. Rules are added in their order. */
    void add(Entry entry) {
        Node node = this;
        for (Term term : entry.rule().terms().subList(0, entry.rule().patternLength())) {
            node = node.child(term, entry.order());
        }
        node.entries.add(entry);
    }

    @Nullable
    Node after(Opcode opcode) {
        return operations == null ? null : operations.get(opcode);
    }

    /** Where the edges for a constant's bits start, for {@link #literalEdge}. */
    int firstLiteral(long bits) {
        int low = 0;
        int high = literalBits.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (literalBits[middle] < bits) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The node behind an edge, or null once the edges for these bits have run out. */
    @Nullable
    Node literalEdge(int index, long bits) {
        return index < literalBits.length && literalBits[index] == bits ? literalNodes.get(index) : null;
    }

    /** Whether the literal that leads here has these bits at this size. */
    boolean isLiteral(long bits, int size) {
        return literal != null && literal.bits(size) == bits;
    }

    private Node child(Term term, int order) {
        if (term instanceof Term.Apply apply) {
            operations = operations == null ? new IdentityHashMap<>(4) : operations;
            Node known = operations.get(apply.opcode());
            Node child = known == null ? new Node(order) : known;
            operations.put(apply.opcode(), child);
            return child;
        }
        if (term instanceof Term.Literal number) {
            return literalChild(number, order);
        }
        if (term.isConstant() && term instanceof Term.Variable) {
            anyConstant = anyConstant == null ? new Node(order) : anyConstant;
            return anyConstant;
        }
        anything = anything == null ? new Node(order) : anything;
        return anything;
    }

    private Node literalChild(Term.Literal number, int order) {
        long widest = number.bits(Long.SIZE);
        for (int i = firstLiteral(widest); literalEdge(i, widest) != null; i++) {
            Term.Literal known = literalNodes.get(i).literal;
            if (known != null && known.real() == number.real() && known.payload() == number.payload()) {
                return literalNodes.get(i);
            }
        }
        Node child = new Node(order);
        child.literal = number;
        for (int size : new int[] {1, 8, 16, 32, 64}) {
            addLiteralEdge(number.bits(size), child);
        }
        return child;
    }

    private void addLiteralEdge(long bits, Node child) {
        int at = firstLiteral(bits);
        if (literalEdge(at, bits) == child) {
            return;
        }
        literalBits = Arrays.copyOf(literalBits, literalBits.length + 1);
        System.arraycopy(literalBits, at, literalBits, at + 1, literalBits.length - 1 - at);
        literalBits[at] = bits;
        literalNodes.add(at, child);
    }
}
