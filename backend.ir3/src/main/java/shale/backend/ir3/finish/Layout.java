package shale.backend.ir3.finish;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Path;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Common;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Registers;
import shale.isa.ir3.Source;

/**
 * Joins the blocks' lines into one list, leaving out empty blocks and adding the jumps. A branch is never led through
 * a loop's back edge, since its lanes would then run ahead of the others.
 *
 * <pre>
 * before: br !p0.x, A; jump EXIT; A: jump LOOP; EXIT:
 * after:  br !p0.x, LOOP
 * </pre>
 */
final class Layout {
    private static final int NONE = -1;

    private final List<Block> blocks;
    private final List<List<Line>> code;

    /** For each block, the first block with something to do that it leads to. */
    private final int[] landings;

    private final int[] taken;
    private final int[] next;

    private Layout(List<Block> blocks, List<List<Line>> code) {
        this.blocks = blocks;
        this.code = code;
        landings = new int[blocks.size()];
        taken = new int[blocks.size()];
        next = new int[blocks.size()];
    }

    static List<Line> of(List<Block> blocks, List<List<Line>> code, boolean hasVaryings) {
        if (hasVaryings && !readsVaryings(code)) {
            // They were only for prefetches, but must be released all the same.
            List<Line> last = code.get(code.size() - 1);
            long word = Common.DESTINATION.set(
                    Ir3Op.BARY_F.bits() | Alu.FULL.mask() | Alu.END_INPUT.mask(), Registers.NONE);
            word = Format.INPUT.sources().get(0).set(word, new Source(Source.Kind.IMMEDIATE, 0));
            Line release = new Line(Ir3Op.BARY_F, word, 0, 0);
            release.reads.add(new Line.Span(0, 4, false, 1));
            last.add(0, release);
        }
        Layout layout = new Layout(blocks, code);
        for (int block = blocks.size() - 1; block >= 0; block--) {
            layout.thread(block);
        }
        List<Line> lines = layout.join(layout.kept());
        releaseVaryings(lines);
        return lines;
    }

    private static boolean readsVaryings(List<List<Line>> code) {
        for (List<Line> lines : code) {
            for (Line line : lines) {
                if (line.op.format() == Format.INPUT) {
                    return true;
                }
            }
        }
        return false;
    }

    private void thread(int block) {
        List<Block> successors = blocks.get(block).successors(Path.LANE);
        List<Line> lines = code.get(block);
        next[block] = successors.isEmpty()
                ? NONE
                : landing(block, successors.get(successors.size() - 1).index());
        taken[block] =
                successors.size() < 2 ? NONE : landing(block, successors.get(0).index());
        if (taken[block] != NONE && taken[block] == next[block]) {
            lines.remove(lines.size() - 1);
            taken[block] = NONE;
        }
        landings[block] = lines.isEmpty() && next[block] > block ? next[block] : block;
    }

    private int landing(int from, int to) {
        return to > from ? landings[to] : to;
    }

    private BitSet kept() {
        BitSet kept = new BitSet();
        kept.set(landings[0]);
        for (int block = landings[0]; block >= 0; block = kept.nextSetBit(block + 1)) {
            next[block] = next[block] == NONE ? NONE : landings[next[block]];
            if (next[block] != NONE) {
                kept.set(next[block]);
            }
            if (taken[block] != NONE) {
                kept.set(taken[block]);
            }
        }
        return kept;
    }

    private List<Line> join(BitSet kept) {
        List<Line> lines = new ArrayList<>();
        List<Line> branches = new ArrayList<>();
        List<Integer> targets = new ArrayList<>();
        int[] starts = new int[blocks.size()];
        int[] arrivals = arrivals(kept);
        for (int block = kept.nextSetBit(0); block >= 0; block = kept.nextSetBit(block + 1)) {
            starts[block] = lines.size();
            lines.addAll(code.get(block));
            if (taken[block] != NONE) {
                straighten(block, kept, arrivals);
                branches.add(lines.get(lines.size() - 1));
                targets.add(taken[block]);
            }
            if (next[block] != NONE && next[block] != kept.nextSetBit(block + 1)) {
                lines.add(flow(Ir3Op.JUMP, lines));
                branches.add(lines.get(lines.size() - 1));
                targets.add(next[block]);
            }
        }
        if (lines.isEmpty() || lines.get(lines.size() - 1).op != Ir3Op.END) {
            lines.add(flow(Ir3Op.END, lines));
        }
        for (int i = 0; i < branches.size(); i++) {
            branches.get(i).target = lines.get(starts[targets.get(i)]);
        }
        markJoins(lines);
        return lines;
    }

    private int[] arrivals(BitSet kept) {
        int[] arrivals = new int[blocks.size()];
        for (int block = kept.nextSetBit(0); block >= 0; block = kept.nextSetBit(block + 1)) {
            if (next[block] != NONE) {
                arrivals[next[block]]++;
            }
            if (taken[block] != NONE) {
                arrivals[taken[block]]++;
            }
        }
        return arrivals;
    }

    /** Turns a branch so that it is not followed by a jump, or by a block that has only the loop's jump. */
    private void straighten(int block, BitSet kept, int[] arrivals) {
        Line branch = code.get(block).get(code.get(block).size() - 1);
        int following = kept.nextSetBit(block + 1);
        if (branch.op != Ir3Op.BR) {
            return;
        }
        if (taken[block] == following) {
            invert(block, branch);
        }
        if (next[block] == following
                && code.get(following).isEmpty()
                && arrivals[following] == 1
                && taken[block] == kept.nextSetBit(following + 1)) {
            kept.clear(following);
            next[block] = next[following];
            invert(block, branch);
        }
    }

    private void invert(int block, Line branch) {
        int other = next[block];
        next[block] = taken[block];
        taken[block] = other;
        branch.word ^= Flow.INVERT.mask();
    }

    private static Line flow(Ir3Op op, List<Line> before) {
        Line last = before.isEmpty() ? null : before.get(before.size() - 1);
        return new Line(op, op.bits(), last == null ? 0 : last.position, last == null ? 0 : last.live);
    }

    /** Also aims the two branches that end no block: shps with its getone, and the exit of a lane that was killed. */
    private static void markJoins(List<Line> lines) {
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).index = i;
        }
        for (Line line : lines) {
            if (line.op == Ir3Op.SHPS) {
                line.target = lines.get(line.index + 1).target;
            } else if (line.op == Ir3Op.BR && line.target == null) {
                line.target = lines.get(lines.size() - 1);
            }
            if (line.target != null) {
                line.target.joins = true;
                if (line.target.index <= line.index && line.op != Ir3Op.JUMP) {
                    lines.get(line.index + 1).joins = true;
                }
            }
        }
    }

    /** Marks the last read of a varying with (ei), if every lane gets there exactly once. */
    private static void releaseVaryings(List<Line> lines) {
        Line last = null;
        int straight = lines.size();
        for (Line line : lines) {
            last = line.op.format() == Format.INPUT ? line : last;
            boolean skipsPreamble =
                    line.op == Ir3Op.SHPS || (line.index > 0 && lines.get(line.index - 1).op == Ir3Op.SHPS);
            if (line.target != null && !skipsPreamble) {
                straight = Math.min(straight, Math.min(line.index, line.target.index));
            }
        }
        if (last != null && last.index < straight) {
            last.word |= Alu.END_INPUT.mask();
        }
    }
}
