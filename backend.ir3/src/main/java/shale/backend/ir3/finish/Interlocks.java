package shale.backend.ir3.finish;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.ir3.finish.Line.Span;
import shale.backend.ir3.mir.Timing;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.abi.Launch;

/**
 * Finds the sync flags and the padding that each line needs on any path to it. The hardware has no interlocks.
 *
 * <pre>
 * before: add.f r0.x, ...; rcp r1.x, r0.x; mul.f r2.x, r1.x, ...
 * after:  (nop3) add.f r0.x, ...; (rpt2)nop; rcp r1.x, r0.x; (ss)mul.f r2.x, r1.x, ...
 * </pre>
 */
final class Interlocks {
    /** An arithmetic result, and the slot of its state at which it issued. */
    private record Recent(Span span, int slot) {}

    /** What may be unfinished at some point. */
    private static final class State {
        final BitSet shortResults = new BitSet();
        final BitSet memoryResults = new BitSet();

        /** Other units read their sources late, until (ss). */
        final BitSet lateReads = new BitSet();

        final List<Recent> recent = new ArrayList<>();
        int slot;

        int age(Recent result) {
            return slot - result.slot();
        }

        /** Returns whether anything was new. */
        boolean add(State other) {
            int before = size();
            shortResults.or(other.shortResults);
            memoryResults.or(other.memoryResults);
            lateReads.or(other.lateReads);
            for (Recent result : other.recent) {
                Recent own = new Recent(result.span(), slot - other.age(result));
                if (!recent.contains(own)) {
                    recent.add(own);
                }
            }
            return size() > before;
        }

        private int size() {
            return shortResults.cardinality() + memoryResults.cardinality() + lateReads.cardinality() + recent.size();
        }

        void pass(int slots) {
            slot += slots;
            for (int i = recent.size() - 1; slots > 0 && i >= 0; i--) {
                if (age(recent.get(i)) >= Timing.LONGEST_DELAY) {
                    recent.set(i, recent.get(recent.size() - 1));
                    recent.remove(recent.size() - 1);
                }
            }
        }
    }

    private final List<Line> lines;

    /** What branches bring to each line. It only grows, so loops settle. */
    private final @Nullable State[] arriving;

    private State state = new State();

    private Interlocks(List<Line> lines) {
        this.lines = lines;
        arriving = new State[lines.size()];
    }

    static void resolve(List<Line> lines, List<Launch.Input> inputs) {
        Interlocks interlocks = new Interlocks(lines);
        for (Launch.Input input : inputs) {
            if (input.signal() instanceof Launch.Prefetch) {
                interlocks.state.memoryResults.set(2 * input.number(), 2 * input.number() + 2);
            }
        }
        interlocks.branchTo(0);
        boolean unsettled = true;
        while (unsettled) {
            unsettled = interlocks.sweep();
        }
    }

    /** Returns whether a back edge brought something new. */
    private boolean sweep() {
        boolean unsettled = false;
        state = new State();
        Line previous = null;
        for (Line line : lines) {
            State branched = arriving[line.index];
            if (branched != null) {
                state.add(branched);
            }
            synchronize(line, previous);
            pad(line);
            issue(line);
            if (line.target != null) {
                unsettled |= branchTo(line.target.index) && line.target.index <= line.index;
            }
            state = line.op == Ir3Op.JUMP ? new State() : state;
            previous = line;
        }
        return unsettled;
    }

    private boolean branchTo(int target) {
        State known = arriving[target];
        State merged = known == null ? new State() : known;
        arriving[target] = merged;
        return merged.add(state);
    }

    private void synchronize(Line line, @Nullable Line previous) {
        boolean drains = line.op == Ir3Op.SHPE
                || line.op == Ir3Op.BAR
                || (previous != null && previous.op.format() == Format.BARRIER);
        line.waitsMemory =
                drains || touches(line.reads, state.memoryResults) || touches(line.writes, state.memoryResults);
        line.waitsShort = drains
                || (previous != null && previous.op == Ir3Op.RESINFO_B)
                || touches(line.reads, state.shortResults)
                || touches(line.writes, state.shortResults)
                || touches(line.writes, state.lateReads);
        if (line.waitsMemory) {
            state.memoryResults.clear();
        }
        if (line.waitsShort) {
            state.shortResults.clear();
            state.lateReads.clear();
            // The flag would need a nop to carry it, but plain arithmetic just before has nothing of its own to wait
            // for.
            if (!line.takesShortSync() && !line.joins && previous != null && isPlainArithmetic(previous)) {
                previous.waitsShort = true;
                line.waitsShort = false;
            }
        }
    }

    private static boolean isPlainArithmetic(Line line) {
        return Timing.isPipelined(line.op)
                && !line.writes.isEmpty()
                && !line.writes.get(0).isShared();
    }

    private static boolean touches(List<Span> spans, BitSet units) {
        for (int i = 0; !units.isEmpty() && i < spans.size(); i++) {
            int unit = units.nextSetBit(spans.get(i).first());
            if (unit >= 0 && unit < spans.get(i).end()) {
                return true;
            }
        }
        return false;
    }

    private void pad(Line line) {
        int padding = line.waitsShort && !line.takesShortSync() ? 1 : 0;
        for (int i = 0; i < state.recent.size(); i++) {
            Recent result = state.recent.get(i);
            for (int j = 0; j < line.reads.size(); j++) {
                Span read = line.reads.get(j);
                if (read.overlaps(result.span())) {
                    int delay = read.isAddress()
                            ? Timing.LONGEST_DELAY
                            : Timing.delay(
                                    line.op,
                                    read.operand(),
                                    read.half() != result.span().half());
                    padding = Math.max(padding, delay - state.age(result));
                }
            }
        }
        line.padding = padding;
        state.pass(padding + (Timing.isPipelined(line.op) ? 1 : 0));
    }

    private void issue(Line line) {
        boolean pipelined = Timing.isPipelined(line.op);
        for (int i = 0; i < line.writes.size(); i++) {
            Span result = line.writes.get(i);
            if (pipelined && !result.isShared()) {
                state.recent.add(new Recent(result, state.slot));
            } else {
                (pipelined || Timing.isShort(line.op) ? state.shortResults : state.memoryResults)
                        .set(result.first(), result.end());
            }
        }
        for (int i = 0; !pipelined && line.op.format().category() > 0 && i < line.reads.size(); i++) {
            Span read = line.reads.get(i);
            state.lateReads.set(read.first(), read.end(), !read.isAddress());
        }
    }
}
