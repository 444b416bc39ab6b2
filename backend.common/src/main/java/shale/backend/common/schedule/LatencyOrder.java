package shale.backend.common.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.IndexSet;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * Top-down list scheduling that departs from the given order for two reasons only: to issue a load, or what it needs,
 * as early as the registers allow, and to do other work while the next instruction would stall.
 *
 * <pre>
 * before: a = load p; b = a + 1; c = load q; d = c + b
 * after:  a = load p; c = load q; b = a + 1; d = c + b
 * </pre>
 */
final class LatencyOrder {
    /** How far ahead an instruction may be taken from. It bounds the work for each one. */
    private static final int WINDOW = 320;

    /** How many instructions that do not fit are passed over in search of one that does. */
    private static final int MAX_ATTEMPTS = 4;

    private static final int RESERVED_LOADS = 4;
    private static final int NONE = -1;

    private final Dependences graph;
    private final Headroom headroom;
    private final int[] loadsOnly;
    private final int[] reserve;
    private final int flags;
    private final int[] unmet;
    private final int[] readyAt;

    /** Loads and their ancestors are ranked by the first load that needs them. */
    private final int[] ranks;

    private final int[] ranked;

    /** Nodes whose predecessors have issued but whose operands are not there yet. */
    private final IntList waiting = new IntList();

    /** The loads that have not issued, by rank. */
    private final IndexSet loads;

    private final IndexSet urgent;
    private final IndexSet fillers;
    private final IndexSet done;
    private final List<Instruction> order;
    private int nextArrival = Integer.MAX_VALUE;
    private int cursor;
    private int clock;

    private LatencyOrder(Dependences graph, Headroom headroom, int[] loadsOnly, int flags) {
        this.loadsOnly = loadsOnly;
        reserve = new int[loadsOnly.length];
        this.graph = graph;
        this.headroom = headroom;
        this.flags = flags;
        int size = graph.size();
        order = new ArrayList<>(size);
        unmet = new int[size];
        readyAt = new int[size];
        loads = new IndexSet(size);
        urgent = new IndexSet(size);
        fillers = new IndexSet(size);
        done = new IndexSet(size);
        ranks = new int[size];
        ranked = new int[size];
        rank();
    }

    /**
     * Orders a block.
     *
     * @param loadsOnly for each file, the part of the headroom that only loads and what they need may use
     */
    static List<Instruction> of(Dependences graph, Headroom headroom, int[] loadsOnly, int flags) {
        return new LatencyOrder(graph, headroom, loadsOnly, flags).run();
    }

    private void rank() {
        int size = graph.size();
        int[] firstLoads = new int[size];
        Arrays.fill(firstLoads, size);
        int[] starts = new int[size + 2];
        for (int node = size - 1; node >= 0; node--) {
            Instruction instruction = graph.instruction(node);
            if (isLoad(instruction)) {
                firstLoads[node] = node;
            }
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                firstLoads[graph.source(edge)] = Math.min(firstLoads[graph.source(edge)], firstLoads[node]);
            }
            starts[firstLoads[node] + 1]++;
        }
        for (int load = 0; load < size; load++) {
            starts[load + 1] += starts[load];
        }
        for (int node = 0; node < size; node++) {
            ranks[node] = firstLoads[node] == size ? NONE : starts[firstLoads[node]]++;
            if (ranks[node] != NONE) {
                ranked[ranks[node]] = node;
                if (firstLoads[node] == node) {
                    loads.add(ranks[node]);
                }
            }
        }
    }

    static boolean isLoad(Instruction instruction) {
        return instruction.latency() > 0 && instruction.resultCount() > 0;
    }

    private List<Instruction> run() {
        for (int node = 0; node < graph.size(); node++) {
            unmet[node] = graph.endEdge(node) - graph.firstEdge(node);
            if (unmet[node] == 0) {
                offer(node);
            }
        }
        if (Pseudo.is(graph.instruction(0), Pseudo.Kind.INPUTS)) {
            tryIssue(0);
        }
        while (cursor < graph.size()) {
            admitArrivals();
            if (issueUrgent() || (readyAt[cursor] > clock && issueFiller())) {
                continue;
            }
            if (readyAt[cursor] > clock) {
                clock = Math.min(nextArrival, readyAt[cursor]);
            } else {
                tryIssue(cursor);
            }
        }
        return order;
    }

    private boolean issueUrgent() {
        int rank = urgent.next(0);
        for (int attempt = 0; rank >= 0 && attempt < MAX_ATTEMPTS; attempt++) {
            Arrays.fill(reserve, 0);
            reserveForLoadsBefore(rank);
            if (tryIssue(ranked[rank])) {
                return true;
            }
            rank = urgent.next(rank + 1);
        }
        return false;
    }

    /** Keeps room for the next few loads that come before a rank, so that less pressing work does not take it. */
    private void reserveForLoadsBefore(int end) {
        int rank = loads.next(0);
        for (int count = 0; rank >= 0 && rank < end && count < RESERVED_LOADS; count++) {
            if (graph.instruction(ranked[rank]).result(0) instanceof Value value
                    && value.fileIndex() < reserve.length) {
                reserve[value.fileIndex()] += value.size();
            }
            rank = loads.next(rank + 1);
        }
    }

    private boolean issueFiller() {
        int node = fillers.next(cursor);
        if (node < 0) {
            return false;
        }
        System.arraycopy(loadsOnly, 0, reserve, 0, reserve.length);
        reserveForLoadsBefore(graph.size());
        for (int attempt = 0; node >= 0 && attempt < MAX_ATTEMPTS; attempt++) {
            if (tryIssue(node)) {
                return true;
            }
            node = fillers.next(node + 1);
        }
        return false;
    }

    private boolean tryIssue(int node) {
        if (node - cursor > WINDOW || !headroom.tryTake(node, cursor, reserve)) {
            return false;
        }
        Instruction instruction = graph.instruction(node);
        order.add(instruction);
        done.add(node);
        fillers.remove(node);
        if (ranks[node] != NONE) {
            urgent.remove(ranks[node]);
            loads.remove(ranks[node]);
        }
        cursor = done.nextAbsent(cursor);
        int complete = clock + instruction.latency();
        clock += instruction.issueCycles();
        for (int edge = graph.firstOut(node); edge != Dependences.NONE; edge = graph.nextOut(edge)) {
            int target = graph.target(edge);
            if (graph.carriesValue(edge)) {
                readyAt[target] = Math.max(readyAt[target], complete);
            }
            if (--unmet[target] == 0) {
                offer(target);
            }
        }
        return true;
    }

    private void offer(int node) {
        Instruction instruction = graph.instruction(node);
        if (readyAt[node] > clock) {
            waiting.add(node);
            nextArrival = Math.min(nextArrival, readyAt[node]);
        } else if (ranks[node] != NONE) {
            urgent.add(ranks[node]);
        } else if (canFill(instruction)) {
            fillers.add(node);
        }
    }

    /** Effects gain nothing by coming early, and a fixed result that does is soon moved out of the way. */
    private boolean canFill(Instruction instruction) {
        return !instruction.isTerminator()
                && (instruction.writes() & ~flags) == 0
                && instruction.resultCount() > 0
                && instruction.fixedResult(0) == Register.NONE;
    }

    private void admitArrivals() {
        if (nextArrival > clock) {
            return;
        }
        nextArrival = Integer.MAX_VALUE;
        for (int i = waiting.size() - 1; i >= 0; i--) {
            int node = waiting.get(i);
            if (readyAt[node] <= clock) {
                waiting.remove(i);
                offer(node);
            } else {
                nextArrival = Math.min(nextArrival, readyAt[node]);
            }
        }
    }
}
