package shale.backend.common.schedule;

import java.util.Arrays;
import shale.backend.common.live.LiveSet;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Value;

/**
 * How many units are spare at each instruction that is still to be scheduled, if the rest keep their order. Taking an
 * instruction early is allowed only if all those that it passes can afford it, so the limit holds to the block's end.
 */
final class Headroom {
    private static final int PLENTY = Integer.MAX_VALUE / 2;

    private final Dependences graph;
    private final LiveSet liveOut;
    private final int[] remainingUses;
    private final int[][] spare;
    private final int[] growth;
    private final int[] noReserve;

    /**
     * Measures a block.
     *
     * @param remainingUses zero for each of the program's values, as it is again once every node is taken
     */
    Headroom(Dependences graph, LiveSet liveOut, int[] limits, int[] remainingUses) {
        this.graph = graph;
        this.liveOut = liveOut;
        this.remainingUses = remainingUses;
        spare = new int[limits.length][];
        growth = new int[limits.length];
        noReserve = new int[limits.length];
        int[] free = new int[limits.length];
        for (int file = 0; file < free.length; file++) {
            spare[file] = new int[graph.size()];
            free[file] = limits[file] - liveOut.pressure(file);
        }
        for (int node = graph.size() - 1; node >= 0; node--) {
            Instruction instruction = graph.instruction(node);
            for (int file = 0; file < free.length; file++) {
                spare[file][node] = free[file];
            }
            for (int i = 0; i < instruction.resultCount(); i++) {
                if (instruction.result(i) instanceof Value value && isTracked(value)) {
                    if (instruction.isUnused(i)) {
                        spare[value.fileIndex()][node] -= value.size();
                    } else {
                        free[value.fileIndex()] += value.size();
                    }
                }
            }
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Value value && isTracked(value)) {
                    remainingUses[value.id()]++;
                    free[value.fileIndex()] -= instruction.isLastUse(i) ? value.size() : 0;
                }
            }
            for (int file = 0; file < free.length; file++) {
                spare[file][node] = Math.min(spare[file][node], free[file]);
            }
        }
    }

    boolean tryTake(int node, int cursor) {
        return tryTake(node, cursor, noReserve);
    }

    /**
     * Takes a node ahead of those from the cursor on, if they can afford it.
     *
     * @param reserve the units of each file that must stay spare
     */
    boolean tryTake(int node, int cursor, int[] reserve) {
        Instruction instruction = graph.instruction(node);
        if (node <= cursor) {
            countUses(instruction, -1);
            return true;
        }
        Arrays.fill(growth, 0);
        countUses(instruction, -1);
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value && isTracked(value) && !instruction.isUnused(i)) {
                growth[value.fileIndex()] += value.size();
            }
        }
        if (!isAffordable(cursor, node, reserve)) {
            countUses(instruction, 1);
            return false;
        }
        charge(cursor, node);
        return true;
    }

    private boolean isTracked(Value value) {
        return value.fileIndex() < spare.length;
    }

    private void countUses(Instruction instruction, int change) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value && isTracked(value)) {
                remainingUses[value.id()] += change;
                if (remainingUses[value.id()] == 0 && !liveOut.contains(value)) {
                    growth[value.fileIndex()] -= value.size();
                }
            }
        }
    }

    private boolean isAffordable(int from, int to, int[] reserve) {
        for (int file = 0; file < spare.length; file++) {
            for (int node = from; growth[file] > 0 && node < to; node++) {
                if (spare[file][node] < growth[file] + reserve[file]) {
                    return false;
                }
            }
        }
        return true;
    }

    private void charge(int from, int to) {
        for (int file = 0; file < spare.length; file++) {
            for (int node = from; growth[file] != 0 && node < to; node++) {
                spare[file][node] -= growth[file];
            }
            spare[file][to] = PLENTY;
        }
    }
}
