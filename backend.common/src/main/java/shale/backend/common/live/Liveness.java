package shale.backend.common.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;

/**
 * Finds the values that are live into each block, marks last uses and unused results on the instructions, and measures
 * register demand. Each value is followed back from its uses along its own path, so the time is that of the answer's
 * size.
 */
public final class Liveness {
    private static final Path[] PATHS = Path.values();

    private final Program program;
    private final List<List<Value>> liveIn;
    private final int fileCount;
    private final int[] blockDemand;
    private final LiveSet live;

    public Liveness(Program program) {
        this.program = program;
        fileCount = program.machine().files().size();
        blockDemand = new int[program.blocks().size() * fileCount];
        live = new LiveSet(program);
        liveIn = new ArrayList<>(program.blocks().size());
        for (int i = 0; i < program.blocks().size(); i++) {
            liveIn.add(new ArrayList<>());
        }
        if (program.blocks().size() > 1) {
            new Search().run();
        }
        for (Block block : program.blocks()) {
            update(block);
        }
    }

    /** The values that are live at the start of a block, without the results of its phis. */
    public List<Value> liveIn(Block block) {
        return liveIn.get(block.index());
    }

    /** The units of a file that are live after a block's phis. */
    public int unitsAtStart(Block block, RegisterFile file) {
        int units = 0;
        for (Value value : liveIn(block)) {
            units += value.unitsIn(file);
        }
        for (Pseudo phi : block.phis()) {
            units += phi.value().unitsIn(file);
        }
        return units;
    }

    /** Fills a set with the values that are live at the end of a block, the operands of the next phis included. */
    public void liveOut(Block block, LiveSet set) {
        set.clear();
        for (Path path : PATHS) {
            List<Block> successors = block.successors(path);
            for (int i = 0; i < successors.size(); i++) {
                addEdge(block, successors.get(i), path, set);
            }
        }
    }

    private void addEdge(Block block, Block successor, Path path, LiveSet set) {
        List<Value> values = liveIn(successor);
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i).path() == path) {
                set.add(values.get(i));
            }
        }
        List<Pseudo> phis = successor.phis();
        int edge = phis.isEmpty() ? 0 : successor.predecessorIndex(path, block);
        for (int i = 0; i < phis.size(); i++) {
            if (phis.get(i).value().path() == path && phis.get(i).operand(edge) instanceof Value value) {
                set.add(value);
            }
        }
    }

    /** The most units of a file that any point of a block needs. */
    public int demand(Block block, RegisterFile file) {
        return blockDemand[block.index() * fileCount + file.index()];
    }

    /** The most units of a file that any point of the program needs. */
    public int demand(RegisterFile file) {
        int most = 0;
        for (int i = file.index(); i < blockDemand.length; i += fileCount) {
            most = Math.max(most, blockDemand[i]);
        }
        return most;
    }

    /** Marks and measures a block again, after its instructions were reordered. */
    public void update(Block block) {
        liveOut(block, live);
        List<Instruction> instructions = block.instructions();
        for (int i = instructions.size() - 1; i >= 0; i--) {
            stepBack(instructions.get(i));
        }
        for (Pseudo phi : block.phis()) {
            live.add(phi.value());
        }
        for (int file = 0; file < fileCount; file++) {
            blockDemand[block.index() * fileCount + file] = live.peak(file);
        }
    }

    /** Whether the first result needs registers of its own beside the operands, to receive a copy of the tied one. */
    public static boolean copiesTiedOperand(Instruction instruction) {
        int tied = instruction.tiedOperand();
        if (tied == Instruction.NO_OPERAND) {
            return false;
        }
        return !(instruction.isLastUse(tied)
                && instruction.operand(tied) instanceof Value value
                && value.registerClass().equals(instruction.value().registerClass()));
    }

    /** How many of the first results need registers while all the operands still have theirs. */
    public static int earlyResults(Instruction instruction) {
        return instruction.isEarlyClobber() ? instruction.resultCount() : copiesTiedOperand(instruction) ? 1 : 0;
    }

    private void stepBack(Instruction instruction) {
        long unused = 0;
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value && live.add(value)) {
                unused |= 1L << i;
            }
        }
        removeResults(instruction, instruction.resultCount());
        long lastUses = 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value && live.add(value)) {
                lastUses |= 1L << i;
            }
        }
        instruction.setLiveness(lastUses, unused);
        int early = earlyResults(instruction);
        for (int i = 0; i < early; i++) {
            if (instruction.result(i) instanceof Value value) {
                live.add(value);
            }
        }
        removeResults(instruction, early);
    }

    private void removeResults(Instruction instruction, int count) {
        for (int i = 0; i < count; i++) {
            if (instruction.result(i) instanceof Value value) {
                live.remove(value);
            }
        }
    }

    /** Lists, for each value, the blocks that use it without defining it, and walks back from them. */
    private final class Search {
        private final int[] home = new int[program.valueCount()];
        private final int[] firstUse = new int[program.valueCount()];

        /** Pairs of a block and the index of the value's next pair. Index 0 ends a list. */
        private int[] uses = new int[64];

        private int useCount = 2;

        void run() {
            Arrays.fill(home, -1);
            for (Block block : program.blocks()) {
                block.phis().forEach(phi -> home[phi.value().id()] = block.index());
                block.instructions().forEach(instruction -> note(instruction, block));
            }
            for (Block block : program.blocks()) {
                block.phis().forEach(phi -> notePhi(phi, block));
            }
            int[] visitedBy = new int[program.blocks().size()];
            List<Block> pending = new ArrayList<>();
            for (int id = 0; id < firstUse.length; id++) {
                if (firstUse[id] == 0) {
                    continue;
                }
                for (int use = firstUse[id]; use != 0; use = uses[use + 1]) {
                    pending.add(program.blocks().get(uses[use]));
                }
                walkBack(program.value(id), pending, visitedBy);
            }
        }

        private void note(Instruction instruction, Block block) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Value value) {
                    noteUse(value, block);
                }
            }
            for (int i = 0; i < instruction.resultCount(); i++) {
                if (instruction.result(i) instanceof Value value) {
                    home[value.id()] = block.index();
                }
            }
        }

        private void notePhi(Pseudo phi, Block block) {
            List<Block> predecessors = block.predecessors(phi.value().path());
            for (int i = 0; i < predecessors.size(); i++) {
                if (phi.operand(i) instanceof Value value) {
                    noteUse(value, predecessors.get(i));
                }
            }
        }

        private void noteUse(Value value, Block block) {
            int previous = firstUse[value.id()];
            if (home[value.id()] == block.index() || (previous != 0 && uses[previous] == block.index())) {
                return;
            }
            if (useCount == uses.length) {
                uses = Arrays.copyOf(uses, 2 * useCount);
            }
            uses[useCount] = block.index();
            uses[useCount + 1] = previous;
            firstUse[value.id()] = useCount;
            useCount += 2;
        }

        private void walkBack(Value value, List<Block> pending, int[] visitedBy) {
            while (!pending.isEmpty()) {
                Block block = pending.remove(pending.size() - 1);
                if (block.index() == home[value.id()] || visitedBy[block.index()] == value.id() + 1) {
                    continue;
                }
                visitedBy[block.index()] = value.id() + 1;
                liveIn(block).add(value);
                List<Block> predecessors = block.predecessors(value.path());
                if (predecessors.isEmpty()) {
                    throw new IllegalStateException(
                            value + " is used where its definition does not reach: " + value.definition());
                }
                for (int i = 0; i < predecessors.size(); i++) {
                    pending.add(predecessors.get(i));
                }
            }
        }
    }
}
