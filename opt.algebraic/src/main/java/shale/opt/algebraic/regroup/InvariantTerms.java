package shale.opt.algebraic.regroup;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.opt.algebraic.match.Leeway;

/** Brings the invariant terms of a float sum or product together, so that the preamble combines them. */
record InvariantTerms(Invariants invariants, Builder builder) {
    private static final int MAX_DEPTH = 4;

    /**
     * An invariant operand.
     *
     * @param negated whether the root subtracts it, all told
     */
    private record Term(Operation user, int index, boolean negated) {
        Value value() {
            return user.operand(index);
        }
    }

    /** Merges an invariant term under each operand. */
    void merge(Operation root) {
        boolean product = root.is(Op.FMUL);
        if (!(product || ProductSums.isSum(root)) || root.bitSize() < 32 || invariants.contains(root)) {
            return;
        }
        Term first = find(root, 0, false, MAX_DEPTH);
        Term second = first == null ? null : find(root, 1, false, MAX_DEPTH);
        if (first == null || second == null || !Leeway.allowsReplacing(root)) {
            return;
        }
        // The term that is used later receives the other, which has been computed by then.
        Term kept = first.user().dominates(second.user()) ? second : first;
        Term moved = kept.equals(first) ? second : first;
        Op join = product ? Op.FMUL : kept.negated() == moved.negated() ? Op.FADD : Op.FSUB;
        Operation joined = (Operation) builder.before(kept.user()).op(join, kept.value(), moved.value());
        invariants.judge(joined);
        kept.user().setOperand(kept.index(), joined);
        Operation emptied = moved.user();
        Value rest = emptied.operand(1 - moved.index());
        emptied.replaceWith(
                emptied.is(Op.FSUB) && moved.index() == 0
                        ? builder.before(emptied).op(Op.FNEG, rest)
                        : rest);
    }

    private @Nullable Term find(Operation user, int index, boolean userNegated, int depth) {
        Value operand = user.operand(index);
        boolean negated = userNegated != (user.is(Op.FSUB) && index == 1);
        if (invariants.contains(operand)) {
            return user.is(Op.FMUL) || ProductSums.isOrdinaryAddend(operand) ? new Term(user, index, negated) : null;
        }
        if (depth > 0
                && operand instanceof Operation link
                && (user.is(Op.FMUL) ? link.is(Op.FMUL) : ProductSums.isSum(link))
                && link.isUsedOnce()
                && !link.isExact()
                && link.block().equals(user.block())) {
            Term term = find(link, 0, negated, depth - 1);
            return term != null ? term : find(link, 1, negated, depth - 1);
        }
        return null;
    }
}
