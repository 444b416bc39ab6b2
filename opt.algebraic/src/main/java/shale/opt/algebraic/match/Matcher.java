package shale.opt.algebraic.match;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.opt.algebraic.syntax.Rule;

/** Walks a tree of patterns and the IR together, with backtracking, to find the first rule that applies. */
final class Matcher {
    /** Decides about what the tree leaves open. */
    interface Judge {
        /** Whether a rule applies, now that its pattern has the shape of the values at the indices of its terms. */
        boolean accepts(Node.Entry entry, Views bound);

        /** Told each time that the terms before this one have matched, with the value that stands in its place. */
        default void reached(int term, Value candidate) {}
    }

    private final Judge judge;

    private final Views bound = new Views(Rule.MAX_PATTERN);
    private final Views matched = new Views(Rule.MAX_PATTERN);

    /** By term: the operation that it has matched, and how that one's operands are seen. */
    private final Views parents = new Views(Rule.MAX_PATTERN);

    /** A mask of the terms whose first two operands are being tried the other way round. */
    private long swapped;

    private Node.@Nullable Entry best;
    private int bestOrder;

    Matcher(Judge judge) {
        this.judge = judge;
    }

    /** The first rule of a tree that applies to an operation. Its terms' values are then in {@link #matched}. */
    @Nullable
    Rule match(Node tree, Operation root) {
        best = null;
        bestOrder = Integer.MAX_VALUE;
        Node next = tree.after(root.opcode(), root.operandCount());
        if (next != null) {
            bound.set(0, root, Views.IDENTITY, root.width());
            descend(next, root, 0);
        }
        return best == null ? null : best.rule();
    }

    Views matched() {
        return matched;
    }

    /** Tries every edge of a node on the value for the next term. */
    private void walk(@Nullable Node node, int term) {
        if (node == null || node.firstOrder >= bestOrder) {
            return;
        }
        int parent = node.parent;
        if (parent < 0) {
            judge(node, term);
            return;
        }
        int index = node.operand < 2 ? node.operand ^ (int) (swapped >>> parent & 1) : node.operand;
        Value value = ((Operation) parents.value(parent)).operand(index);
        Value source = Views.source(value);
        judge.reached(term, source);
        Node deeper =
                source instanceof Operation operation ? node.after(operation.opcode(), operation.operandCount()) : null;
        // Most attempts end here, so nothing is stored before this.
        if (deeper == null && node.anything == null && !(source instanceof Constant) && !mayRepeat(node, source)) {
            return;
        }
        int width = parents.width(parent);
        bound.set(term, value, parents.swizzle(parent), width == 0 ? value.width() : width);
        if (deeper != null) {
            descend(deeper, (Operation) source, term);
        } else if (source instanceof Constant constant) {
            if (node.hasLiterals()) {
                walkLiterals(node, constant, term);
            }
            walk(node.anyConstant, term + 1);
        }
        for (Node repeat : node.repeats) {
            if (bound.same(term, repeat.detail)) {
                walk(repeat, term + 1);
            }
        }
        walk(node.anything, term + 1);
    }

    private boolean mayRepeat(Node node, Value source) {
        for (Node repeat : node.repeats) {
            if (bound.source(repeat.detail) == source) {
                return true;
            }
        }
        return false;
    }

    /** Goes on with the operands of an operation that has matched a term. */
    private void descend(Node next, Operation operation, int term) {
        long swizzle = bound.sourceSwizzle(term);
        int width = bound.width(term);
        if (next.perComponent) {
            parents.set(term, operation, swizzle, width);
        } else if (width == operation.width() && Views.agree(swizzle, Views.IDENTITY, width)) {
            // A width of 0 leaves each operand its own.
            parents.set(term, operation, Views.IDENTITY, 0);
        } else {
            return;
        }
        walk(next, term + 1);
        if (next.commutative && operation.operand(0) != operation.operand(1)) {
            swapped ^= 1L << term;
            walk(next, term + 1);
            swapped ^= 1L << term;
        }
    }

    private void walkLiterals(Node node, Constant constant, int term) {
        long bits = bound.bits(constant, term, 0);
        for (int i = 1; i < bound.width(term); i++) {
            if (bound.bits(constant, term, i) != bits) {
                return;
            }
        }
        int edge = node.firstLiteral(bits);
        for (Node next = node.literalEdge(edge, bits); next != null; next = node.literalEdge(++edge, bits)) {
            if (next.isLiteral(bits, constant.bitSize())) {
                walk(next, term + 1);
            }
        }
    }

    private void judge(Node node, int length) {
        for (int i = 0; i < node.entries.size(); i++) {
            Node.Entry entry = node.entries.get(i);
            if (entry.order() < bestOrder && judge.accepts(entry, bound)) {
                best = entry;
                bestOrder = entry.order();
                for (int term = 0; term < length; term++) {
                    matched.set(term, bound, term);
                }
            }
        }
    }
}
