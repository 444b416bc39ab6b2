package shale.backend.common.schedule;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.IndexSet;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Pseudo;

/**
 * Top-down list scheduling for a pipeline whose delays cost instructions. It takes whatever needs the least padding,
 * then what does not wait for a slow result, then the longest chain. Chains that have time to spare keep their order,
 * which keeps the demand for registers low.
 *
 * <pre>
 * before: a = x + 1; nop; b = a * a; c = y + 1; nop; d = c * c
 * after:  a = x + 1; c = y + 1; b = a * a; d = c * c
 * </pre>
 */
final class SlotOrder {
    /** How many ready instructions are compared in each step, and how far ahead they may be. */
    private static final int CANDIDATES = 40;

    private static final int WINDOW = 320;
    private static final int MAX_ATTEMPTS = 6;

    /** A slot of padding is worth this many cycles of waiting, during which other waves run. */
    private static final int PADDING_COST = 32;

    private final Dependences graph;
    private final Headroom headroom;
    private final int[] unmet;
    private final int[] delays;

    /** The longest way from each node to the end of the block, in cycles. */
    private final int[] heights;

    // Waiting for a slow result passes cycles, but fills no slots.
    private final int[] firstSlots;
    private final int[] firstCycles;
    private int slot;
    private int cycle;

    private final IndexSet ready;
    private final IndexSet done;
    private final int[] refusedAt;
    private final List<Instruction> order;
    private int cursor;

    private SlotOrder(Dependences graph, Headroom headroom, Delays model) {
        this.graph = graph;
        this.headroom = headroom;
        int size = graph.size();
        order = new ArrayList<>(size);
        ready = new IndexSet(size);
        done = new IndexSet(size);
        unmet = new int[size];
        heights = new int[size];
        firstSlots = new int[size];
        firstCycles = new int[size];
        refusedAt = new int[size];
        delays = new int[graph.endEdge(size - 1)];
        for (int node = size - 1; node >= 0; node--) {
            unmet[node] = graph.endEdge(node) - graph.firstEdge(node);
            if (unmet[node] == 0) {
                ready.add(node);
            }
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                int source = graph.source(edge);
                Instruction first = graph.instruction(source);
                delays[edge] = model.between(first, graph.instruction(node), graph.operand(edge));
                int length = first.issueCycles() + delays[edge] + (graph.carriesValue(edge) ? first.latency() : 0);
                heights[source] = Math.max(heights[source], heights[node] + length);
            }
        }
    }

    static List<Instruction> of(Dependences graph, Headroom headroom, Delays model) {
        SlotOrder schedule = new SlotOrder(graph, headroom, model);
        if (Pseudo.is(graph.instruction(0), Pseudo.Kind.INPUTS)) {
            schedule.tryIssue(0);
        }
        while (schedule.cursor < graph.size()) {
            int attempts = 0;
            while (!schedule.tryIssue(attempts < MAX_ATTEMPTS ? schedule.best() : schedule.cursor)) {
                attempts++;
            }
        }
        return schedule.order;
    }

    private int best() {
        int best = cursor;
        long bestCost = cost(cursor);
        int node = ready.next(cursor + 1);
        for (int count = 0; node >= 0 && node < cursor + WINDOW && count < CANDIDATES; count++) {
            // No cost is below minus the height, so most nodes need no closer look.
            long cost = -heights[node] < bestCost ? cost(node) : bestCost;
            if (cost < bestCost
                    && refusedAt[node] != order.size() + 1
                    && !graph.instruction(node).isTerminator()) {
                best = node;
                bestCost = cost;
            }
            node = ready.next(node + 1);
        }
        return best;
    }

    private long cost(int node) {
        int padding = Math.max(0, firstSlots[node] - slot);
        int waiting = Math.max(0, firstCycles[node] - cycle - padding);
        long loss = (long) padding * PADDING_COST + Math.min(waiting, 2 * PADDING_COST);
        boolean pressing = 2 * heights[node] >= graph.size() - order.size();
        return (loss << Integer.SIZE) - (pressing ? heights[node] : 0);
    }

    private boolean tryIssue(int node) {
        if (!headroom.tryTake(node, cursor)) {
            refusedAt[node] = order.size() + 1;
            return false;
        }
        Instruction instruction = graph.instruction(node);
        order.add(instruction);
        ready.remove(node);
        done.add(node);
        cursor = done.nextAbsent(cursor);
        int padding = Math.max(0, firstSlots[node] - slot);
        slot += padding + instruction.issueCycles();
        cycle = Math.max(cycle + padding, firstCycles[node]) + instruction.issueCycles();
        for (int edge = graph.firstOut(node); edge != Dependences.NONE; edge = graph.nextOut(edge)) {
            int target = graph.target(edge);
            firstSlots[target] = Math.max(firstSlots[target], slot + delays[edge]);
            if (graph.carriesValue(edge)) {
                firstCycles[target] = Math.max(firstCycles[target], cycle + instruction.latency());
            }
            if (--unmet[target] == 0) {
                ready.add(target);
            }
        }
        return true;
    }
}
