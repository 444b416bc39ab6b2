package shale.opt.algebraic.regroup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.opt.algebraic.match.Leeway;

/** Multiplies two factors once where several products of a block have both, as a vector scaled twice does. */
final class SharedFactors {
    /** Each round takes one more factor off a chain. */
    private static final int MAX_ROUNDS = 4;

    /** Two factors, and how many products have both. */
    private static final class Pair {
        int count;

        @Nullable
        Value product;
    }

    private final Map<Long, Pair> pairs = new HashMap<>();

    private SharedFactors() {}

    static void extract(Block block, Builder builder) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<Operation> triples = new ArrayList<>();
            for (Instruction instruction : block) {
                if (instruction instanceof Operation outer && innerSide(outer) >= 0) {
                    triples.add(outer);
                }
            }
            if (triples.size() < 2 || !new SharedFactors().extract(triples, builder)) {
                return;
            }
        }
    }

    /** Which operand makes this a product of three factors, or -1. Halves overflow too easily to be regrouped. */
    private static int innerSide(Operation outer) {
        for (int side = 0; side < 2 && outer.is(Op.FMUL) && outer.bitSize() >= 32; side++) {
            if (outer.operand(side) instanceof Operation inner
                    && inner.is(Op.FMUL)
                    && inner.isUsedOnce()
                    && inner.block().equals(outer.block())
                    && Leeway.allowsReplacing(inner)
                    && Leeway.allowsReplacing(outer)) {
                return side;
            }
        }
        return -1;
    }

    private boolean extract(List<Operation> triples, Builder builder) {
        for (Operation outer : triples) {
            int side = innerSide(outer);
            Operation inner = (Operation) outer.operand(side);
            pair(inner.operand(0), outer.operand(1 - side)).count++;
            pair(inner.operand(1), outer.operand(1 - side)).count += inner.operand(0) == inner.operand(1) ? 0 : 1;
        }
        boolean changed = false;
        for (Operation outer : triples) {
            changed |= outer.isInserted() && regroup(outer, builder);
        }
        return changed;
    }

    private boolean regroup(Operation outer, Builder builder) {
        int side = innerSide(outer);
        if (side < 0) {
            return false;
        }
        Operation inner = (Operation) outer.operand(side);
        Value last = outer.operand(1 - side);
        int shared = pair(inner.operand(0), last).count > pair(inner.operand(1), last).count ? 0 : 1;
        Pair pair = pair(inner.operand(shared), last);
        if (pair.count < 2) {
            return false;
        }
        builder.before(outer).setFlags(outer.flags() & inner.flags());
        Value product = pair.product != null ? pair.product : builder.op(Op.FMUL, inner.operand(shared), last);
        pair.product = product;
        outer.replaceWith(builder.op(Op.FMUL, inner.operand(1 - shared), product));
        inner.remove();
        return true;
    }

    private Pair pair(Value first, Value second) {
        long key = (long) Math.min(first.id(), second.id()) * Integer.MAX_VALUE + Math.max(first.id(), second.id());
        return pairs.computeIfAbsent(key, unused -> new Pair());
    }
}
