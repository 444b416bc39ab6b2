package shale.opt.algebraic.match;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Property;
import shale.opt.algebraic.syntax.Rule;

/** Walks a tree of patterns and the IR together, with backtracking, to find the first rule that applies. */
final class Matcher {
    /** Decides about what the tree leaves open. */
    interface Judge {
        /** Whether a rule applies, now that its pattern has the shape of the values at the indices of its terms. */
        boolean accepts(Node.Entry entry, Views bound);

        /** Told each time that the terms before this one have matched, with its candidate at its index. */
        default void reached(int term, Views bound) {}
    }

    private final Judge judge;

    /** A stack of the operands that are still to be matched, the leftmost on top. */
    private final Views pending = new Views(Rule.MAX_PATTERN);

    private final Views bound = new Views(Rule.MAX_PATTERN);
    private final Views matched = new Views(Rule.MAX_PATTERN);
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
        pending.set(0, root, Views.IDENTITY, root.width());
        walk(tree, 0, 1);
        return best == null ? null : best.rule();
    }

    Views matched() {
        return matched;
    }

    /** Matches the next term against the top of the stack, and leaves the stack as it was. */
    private void walk(@Nullable Node node, int term, int height) {
        if (node == null || node.firstOrder >= bestOrder) {
            return;
        }
        if (height == 0) {
            judge(node, term);
            return;
        }
        if (term == Rule.MAX_PATTERN) {
            return;
        }
        int top = height - 1;
        bound.set(term, pending, top);
        judge.reached(term, bound);
        Value source = bound.source(term);
        if (source instanceof Operation operation) {
            Node next = node.after(operation.opcode());
            if (next != null && next.firstOrder < bestOrder) {
                descend(next, operation, term, top);
            }
        } else if (source instanceof Constant constant) {
            walkLiterals(node, constant, term, top);
            walk(node.anyConstant, term + 1, top);
        }
        walk(node.anything, term + 1, top);
        pending.set(top, bound, term);
    }

    private void descend(Node next, Operation operation, int term, int top) {
        int count = operation.operandCount();
        long swizzle = bound.sourceSwizzle(term);
        int width = bound.width(term);
        boolean perComponent = operation.opcode().isPerComponent();
        if (top + count > Rule.MAX_PATTERN
                || !(perComponent || (width == operation.width() && Views.agree(swizzle, Views.IDENTITY, width)))) {
            return;
        }
        boolean swappable = operation.operand(0) != operation.operand(Math.min(1, count - 1))
                && operation.opcode().is(Property.COMMUTATIVE);
        for (int swap = 0; swap <= (swappable ? 1 : 0); swap++) {
            for (int i = 0; i < count; i++) {
                Value operand = operation.operand(i < 2 ? i ^ swap : i);
                pending.set(
                        top + count - 1 - i,
                        operand,
                        perComponent ? swizzle : Views.IDENTITY,
                        perComponent ? width : operand.width());
            }
            walk(next, term + 1, top + count);
        }
    }

    private void walkLiterals(Node node, Constant constant, int term, int top) {
        long bits = bound.bits(constant, term, 0);
        for (int i = 1; i < bound.width(term); i++) {
            if (bound.bits(constant, term, i) != bits) {
                return;
            }
        }
        int edge = node.firstLiteral(bits);
        for (Node next = node.literalEdge(edge, bits); next != null; next = node.literalEdge(++edge, bits)) {
            if (next.isLiteral(bits, constant.bitSize())) {
                walk(next, term + 1, top);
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
