package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * What the allocator knows of the future: each value's span in layout order, and its <em>partner</em>, the value whose
 * registers it should be in so that the collect, phi or tied instruction that consumes it needs no copy.
 */
final class Affinities {
    private static final Path[] PATHS = Path.values();

    private final int[] starts;
    private final int[] ends;
    private final @Nullable Value[] partners;
    private final int[] offsets;
    private final int[] blockEnds;

    /** For a value that asks for a special register, the position of the next instruction that asks for one. */
    private final int[] nextSpecialRequests;

    private final List<Instruction> finalSplits = new ArrayList<>();
    private @Nullable Value lastRequester;

    /** Positions count instructions, and one more for the end of each block, from 1. */
    Affinities(Program program, Liveness liveness) {
        starts = new int[program.valueCount()];
        ends = new int[program.valueCount()];
        partners = new Value[program.valueCount()];
        offsets = new int[program.valueCount()];
        nextSpecialRequests = new int[program.valueCount()];
        Arrays.fill(nextSpecialRequests, Integer.MAX_VALUE);
        blockEnds = new int[program.blocks().size()];
        int position = 0;
        for (Block block : program.blocks()) {
            for (Pseudo phi : block.phis()) {
                starts[phi.value().id()] = position;
            }
            for (Instruction instruction : block.instructions()) {
                note(instruction, ++position);
            }
            blockEnds[block.index()] = ++position;
            for (Path path : PATHS) {
                for (Block successor : block.successors(path)) {
                    noteEdge(block, successor, path, liveness.liveIn(successor));
                }
            }
        }
        for (int i = finalSplits.size() - 1; i >= 0; i--) {
            extendToParts(finalSplits.get(i));
        }
    }

    /** A vector that ends in a split leaves its parts where it was. */
    private void extendToParts(Instruction split) {
        int whole = ((Value) split.operand(0)).id();
        for (int i = 0; i < split.resultCount(); i++) {
            ends[whole] = Math.max(ends[whole], end((Value) split.result(i)));
        }
    }

    int start(Value value) {
        return starts[value.id()];
    }

    int end(Value value) {
        return ends[value.id()];
    }

    @Nullable
    Value partner(Value value) {
        return partners[value.id()];
    }

    /** How many units past its partner's first a value should start. */
    int offset(Value value) {
        return offsets[value.id()];
    }

    /** Whether a value is dead before anything else asks for a special register. */
    boolean isBrief(Value value) {
        return end(value) <= nextSpecialRequests[value.id()];
    }

    private void note(Instruction instruction, int position) {
        boolean collects = Pseudo.is(instruction, Pseudo.Kind.COLLECT);
        int offset = 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                ends[value.id()] = position;
                if (instruction.isLastUse(i) && (collects || instruction.tiedOperand() == i)) {
                    pair(value, instruction.value(), offset - instruction.operandOffset(i));
                } else if (instruction.isLastUse(i) && Pseudo.is(instruction, Pseudo.Kind.SPLIT)) {
                    pairWithFirstUsedPart(value, instruction);
                    finalSplits.add(instruction);
                }
                if (instruction.fixedOperand(i) != Register.NONE) {
                    noteSpecialRequest(null, position);
                }
            }
            if (collects) {
                offset += instruction.value().file().units(instruction.operandBits(i));
            }
        }
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value) {
                starts[value.id()] = position;
                ends[value.id()] = position;
                if (instruction.preferredResult(i) != Register.NONE || instruction.fixedResult(i) != Register.NONE) {
                    noteSpecialRequest(value, position);
                }
            }
        }
    }

    private void noteSpecialRequest(@Nullable Value requester, int position) {
        if (lastRequester != null) {
            nextSpecialRequests[lastRequester.id()] = position;
        }
        lastRequester = requester;
    }

    private void pairWithFirstUsedPart(Value whole, Instruction split) {
        int offset = 0;
        for (int i = 0; i < split.resultCount(); i++) {
            if (!split.isUnused(i)) {
                pair(whole, (Value) split.result(i), -offset);
                return;
            }
            offset += split.result(i).size();
        }
    }

    private void noteEdge(Block block, Block successor, Path path, List<Value> liveIn) {
        int position = blockEnds[block.index()];
        for (Value value : liveIn) {
            if (value.path() == path) {
                ends[value.id()] = position;
            }
        }
        int edge = successor.predecessorIndex(path, block);
        for (Pseudo phi : successor.phis()) {
            if (phi.value().path() == path && phi.operand(edge) instanceof Value value) {
                ends[value.id()] = position;
                pair(value, phi.value(), 0);
            }
        }
    }

    private void pair(Value value, Value partner, int offset) {
        if (value.fileIndex() == partner.fileIndex()) {
            partners[value.id()] = partner;
            offsets[value.id()] = offset;
        }
    }
}
