package shale.opt.algebraic.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.Property;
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

    /**
     * Where the value for a pattern's next term is found, which the path so far decides.
     *
     * @param parent the term that it is an operand of, or -1 if the pattern is complete
     */
    private record Place(int order, int parent, int operand) {}

    private static final Node[] NONE = {};

    /** The least order of any rule at or below this node. */
    final int firstOrder;

    final int parent;
    final int operand;
    final List<Entry> entries = new ArrayList<>();

    @Nullable
    Node anything;

    @Nullable
    Node anyConstant;

    /** The edges for repeats of earlier terms. */
    Node[] repeats = NONE;

    /** Of the edge that leads here: which term is repeated, or how many operands the opcode has. */
    int detail;

    /** Of the opcode that leads here. */
    boolean commutative;

    boolean perComponent;

    /** By {@link RuleIndex#slot}. The edges that share a slot are chained through {@link #sibling}. */
    private @Nullable Node[] operations = NONE;

    private @Nullable Opcode opcode;
    private @Nullable Node sibling;

    /** Sorted. A literal appears with its bits at each of its sizes, and different literals may share bits. */
    private long[] literalBits = {};

    private final List<Node> literalNodes = new ArrayList<>();
    private Term.@Nullable Literal literal;

    /** Makes an empty tree. */
    Node() {
        this(new Place(0, -1, 0));
    }

    private Node(Place place) {
        firstOrder = place.order();
        parent = place.parent();
        operand = place.operand();
    }

    /** Adds a rule to the tree that this is the root of. Rules are added in their order. */
    void add(Entry entry) {
        List<Term> pattern = entry.rule().terms().subList(0, entry.rule().patternLength());
        Place[] places = new Place[pattern.size() + 1];
        places[pattern.size()] = new Place(entry.order(), -1, 0);
        Node node = this;
        for (Term term : pattern) {
            for (int i = 0;
                    term instanceof Term.Apply apply && i < apply.operands().size();
                    i++) {
                places[apply.operands().get(i).id()] = new Place(entry.order(), term.id(), i);
            }
            node = node.child(term, places[term.id() + 1]);
        }
        node.entries.add(entry);
    }

    @Nullable
    Node after(Opcode wanted, int operandCount) {
        int slot = RuleIndex.slot(wanted);
        Node edge = slot < operations.length ? operations[slot] : null;
        while (edge != null && (edge.opcode != wanted || edge.detail != operandCount)) {
            edge = edge.sibling;
        }
        return edge;
    }

    boolean hasLiterals() {
        return literalBits.length > 0;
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

    private Node child(Term term, Place next) {
        if (term instanceof Term.Apply apply) {
            return operationChild(apply, next);
        }
        if (term instanceof Term.Literal number) {
            return literalChild(number, next);
        }
        if (term instanceof Term.Reference reference) {
            return repeatChild(reference.target().id(), next);
        }
        if (term.isConstant()) {
            anyConstant = anyConstant == null ? new Node(next) : anyConstant;
            return anyConstant;
        }
        anything = anything == null ? new Node(next) : anything;
        return anything;
    }

    private Node operationChild(Term.Apply apply, Place next) {
        Node child = after(apply.opcode(), apply.operands().size());
        if (child == null) {
            int slot = RuleIndex.slot(apply.opcode());
            operations = Arrays.copyOf(operations, Math.max(operations.length, slot + 1));
            child = new Node(next);
            child.opcode = apply.opcode();
            child.detail = apply.operands().size();
            child.commutative = apply.opcode().is(Property.COMMUTATIVE);
            child.perComponent = apply.opcode().isPerComponent();
            child.sibling = operations[slot];
            operations[slot] = child;
        }
        return child;
    }

    private Node repeatChild(int term, Place next) {
        for (Node known : repeats) {
            if (known.detail == term) {
                return known;
            }
        }
        Node child = new Node(next);
        child.detail = term;
        repeats = Arrays.copyOf(repeats, repeats.length + 1);
        repeats[repeats.length - 1] = child;
        return child;
    }

    private Node literalChild(Term.Literal number, Place next) {
        long widest = number.bits(Long.SIZE);
        for (int i = firstLiteral(widest); literalEdge(i, widest) != null; i++) {
            Term.Literal known = literalNodes.get(i).literal;
            if (known != null && known.real() == number.real() && known.payload() == number.payload()) {
                return literalNodes.get(i);
            }
        }
        Node child = new Node(next);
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
