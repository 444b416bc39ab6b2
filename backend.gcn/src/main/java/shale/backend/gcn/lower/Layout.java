package shale.backend.gcn.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;

/** Drops unreferenced blocks, and turns or adds branches so that each block's next is the one after it. */
public final class Layout {
    private Layout() {}

    public static List<CodeBlock> of(List<CodeBlock> blocks) {
        List<CodeBlock> kept = new ArrayList<>(blocks);
        kept.removeIf(block -> block.references == 0);
        List<CodeBlock> layout = new ArrayList<>(kept.size());
        Line.Origin origin = new Line.Origin(0, 0, 0);
        for (int i = 0; i < kept.size(); i++) {
            CodeBlock block = kept.get(i);
            origin = block.lines().isEmpty() ? origin : block.last().origin();
            layout.add(block);
            fallThrough(block, i + 1 < kept.size() ? kept.get(i + 1) : null, origin, layout);
        }
        for (int i = 0; i < layout.size(); i++) {
            CodeBlock block = layout.get(i);
            block.index = i;
            if (block.taken != null) {
                block.taken.predecessors().add(block);
            }
            if (block.next != null) {
                block.next.predecessors().add(block);
            }
        }
        return layout;
    }

    /** The conditional branch that is taken when this one is not. */
    public static Opcode opposite(Opcode branch) {
        return switch (branch) {
            case S_CBRANCH_SCC0 -> Opcode.S_CBRANCH_SCC1;
            case S_CBRANCH_SCC1 -> Opcode.S_CBRANCH_SCC0;
            case S_CBRANCH_EXECZ -> Opcode.S_CBRANCH_EXECNZ;
            case S_CBRANCH_EXECNZ -> Opcode.S_CBRANCH_EXECZ;
            default -> throw new IllegalArgumentException(branch + " has no opposite");
        };
    }

    private static void fallThrough(
            CodeBlock block, @Nullable CodeBlock following, Line.Origin origin, List<CodeBlock> layout) {
        CodeBlock next = block.next;
        if (next == null || next.equals(following)) {
            return;
        }
        if (block.taken != null && block.taken.equals(following)) {
            block.last().instruction().reset(opposite(block.last().opcode()));
            block.taken = next;
            block.next = following;
            return;
        }
        CodeBlock jump = block;
        if (block.taken != null) {
            jump = new CodeBlock(layout.size(), 1);
            layout.add(jump);
            block.next = jump;
        }
        jump.lines().add(new Line(new Instruction(Opcode.S_BRANCH), origin));
        jump.taken = next;
        jump.next = null;
    }
}
