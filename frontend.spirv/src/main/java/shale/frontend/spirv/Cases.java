package shale.frontend.spirv;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** The targets of a switch: which values select each, and which fall through into another. */
final class Cases {
    private final int defaultTarget;
    private final int merge;
    private final Map<Integer, List<Long>> literals = new LinkedHashMap<>();
    private final Map<Integer, Integer> fallthroughs = new HashMap<>();

    /** The exits are the labels that lead out of the constructs around the switch. */
    Cases(Module module, Statement selection, int bitSize, int merge, Set<Integer> exits) {
        this.merge = merge;
        defaultTarget = selection.get(1);
        int literalWords = bitSize == 64 ? 2 : 1;
        for (int at = 2; at < selection.size(); at += literalWords + 1) {
            literals.computeIfAbsent(selection.get(at + literalWords), unseen -> new ArrayList<>())
                    .add(selection.literal(at, bitSize));
        }
        literals.putIfAbsent(defaultTarget, List.of());
        Set<Integer> visited = new HashSet<>(exits);
        visited.add(merge);
        for (int target : literals.keySet()) {
            if (target != merge && !exits.contains(target)) {
                findFallthrough(module, target, visited, exits);
            }
        }
    }

    private void findFallthrough(Module module, int target, Set<Integer> visited, Set<Integer> exits) {
        Deque<Integer> pending = new ArrayDeque<>(List.of(target));
        while (!pending.isEmpty()) {
            for (int successor : BasicBlock.of(module, pending.remove()).successors(module)) {
                if (!literals.containsKey(successor)) {
                    if (visited.add(successor)) {
                        pending.add(successor);
                    }
                } else if (successor != target && successor != merge && !exits.contains(successor)) {
                    fallthroughs.put(target, successor);
                }
            }
        }
    }

    Set<Integer> targets() {
        return literals.keySet();
    }

    /** The target that one falls through into, or 0. */
    int fallsInto(int target) {
        return fallthroughs.getOrDefault(target, 0);
    }

    /** The targets other than the merge block, each directly before the one that it falls into. */
    List<Integer> inOrder() {
        Set<Integer> entered = new HashSet<>(fallthroughs.values());
        Set<Integer> order = new LinkedHashSet<>();
        for (int first : literals.keySet()) {
            int target = first == merge || entered.contains(first) ? 0 : first;
            while (target != 0 && order.add(target)) {
                target = fallsInto(target);
            }
        }
        if (entered.size() != fallthroughs.size() || !order.containsAll(entered)) {
            throw Refusal.malformed("the cases of a switch fall through in no order");
        }
        return List.copyOf(order);
    }

    /** Whether the selector picks a target. */
    Value selects(Builder builder, Value selector, int target) {
        Value any = builder.bool(false);
        for (int other : target == defaultTarget ? literals.keySet() : Set.of(target)) {
            for (long literal : other == defaultTarget ? List.<Long>of() : literals.getOrDefault(other, List.of())) {
                any = builder.op(Op.IOR, any, builder.op(Op.IEQ, selector, builder.integerLike(selector, literal)));
            }
        }
        return target == defaultTarget ? builder.op(Op.INOT, any) : any;
    }
}
