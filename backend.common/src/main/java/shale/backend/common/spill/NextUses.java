package shale.backend.common.spill;

import java.util.Arrays;
import java.util.List;
import shale.backend.common.live.LiveSet;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Value;

/** How far off each value's next use is, during a forward walk over one block at a time. */
final class NextUses {
    /** The index of the point before a block's first instruction. */
    static final int BEFORE_BLOCK = -1;

    private static final int NONE = Integer.MAX_VALUE;
    private static final int MAX_LOOP_DEPTH = 6;
    private static final int BITS_PER_LOOP = 3;

    private final Liveness liveness;
    private final LiveSet liveOut;
    private final int[] next;

    /** Each value's uses in the whole program, with those in loops counted many times. */
    private final long[] weights;

    /** For each operand still to be passed, from the last to the first, its value's use after that one. */
    private int[] later = new int[64];

    private int pending;

    NextUses(Program program, Liveness liveness) {
        this.liveness = liveness;
        liveOut = new LiveSet(program);
        next = new int[program.valueCount()];
        Arrays.fill(next, NONE);
        weights = new long[program.valueCount()];
        for (Block block : program.blocks()) {
            long weight = 1L << (BITS_PER_LOOP * Math.min(block.loopDepth(), MAX_LOOP_DEPTH));
            block.phis().forEach(phi -> weigh(phi, weight));
            block.instructions().forEach(instruction -> weigh(instruction, weight));
        }
    }

    private void weigh(Instruction instruction, long weight) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                weights[value.id()] += weight;
            }
        }
    }

    /** Starts a block. Each of its instructions must then be passed. */
    void enter(Block block) {
        liveness.liveOut(block, liveOut);
        List<Instruction> instructions = block.instructions();
        for (int index = instructions.size() - 1; index >= 0; index--) {
            Instruction instruction = instructions.get(index);
            for (int i = instruction.operandCount() - 1; i >= 0; i--) {
                if (instruction.operand(i) instanceof Value value) {
                    if (pending == later.length) {
                        later = Arrays.copyOf(later, 2 * pending);
                    }
                    later[pending++] = next[value.id()];
                    next[value.id()] = index;
                }
            }
        }
    }

    void pass(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                next[value.id()] = later[--pending];
            }
        }
    }

    boolean isUsedInBlock(Value value) {
        return next[value.id()] != NONE;
    }

    boolean isLiveOut(Value value) {
        return liveOut.contains(value);
    }

    /** Zero for a use at this index. Past the block, the values that are used least count as the farthest. */
    long distance(Value value, int index) {
        return isUsedInBlock(value) ? next[value.id()] - index : NONE + NONE / (1 + weights[value.id()]);
    }
}
