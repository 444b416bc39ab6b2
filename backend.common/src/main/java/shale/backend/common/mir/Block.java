package shale.backend.common.mir;

import java.util.ArrayList;
import java.util.List;

/** Instructions that run in a row, with their edges on both paths. The lists of instructions are open to change. */
public final class Block {
    private final List<Pseudo> phis = new ArrayList<>();
    private final List<Block> wavePredecessors = new ArrayList<>(2);
    private final List<Block> waveSuccessors = new ArrayList<>(2);
    private final List<Block> lanePredecessors = new ArrayList<>(2);
    private final List<Block> laneSuccessors = new ArrayList<>(2);
    private List<Instruction> instructions = new ArrayList<>();
    private int index = -1;
    private int loopDepth;

    /** Its place in the layout. */
    public int index() {
        return index;
    }

    public int loopDepth() {
        return loopDepth;
    }

    public List<Pseudo> phis() {
        return phis;
    }

    public List<Instruction> instructions() {
        return instructions;
    }

    public void setInstructions(List<Instruction> instructions) {
        this.instructions = instructions;
    }

    /** In layout order, so a loop's back edge comes last. */
    public List<Block> predecessors(Path path) {
        return path == Path.WAVE ? wavePredecessors : lanePredecessors;
    }

    /** Where a block ends in a branch, the wave's first successor is the one taken when its condition holds. */
    public List<Block> successors(Path path) {
        return path == Path.WAVE ? waveSuccessors : laneSuccessors;
    }

    /** Which operand of this block's phis on a path comes from a predecessor. */
    public int predecessorIndex(Path path, Block predecessor) {
        List<Block> predecessors = predecessors(path);
        int low = 0;
        int high = predecessors.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (predecessors.get(middle).index < predecessor.index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void place(int index, int loopDepth) {
        this.index = index;
        this.loopDepth = loopDepth;
    }

    @Override
    public String toString() {
        return "block" + index;
    }
}
