package shale.backend.ir3.finish;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Registers;

/** An instruction on physical registers, with what it touches and what must be put before it. */
final class Line {
    /**
     * Adjacent units: half registers, and after them one for each special register.
     *
     * @param operand which source it is, or -1 for a result
     */
    record Span(int first, int end, boolean half, int operand) {
        /** Where the special registers' units begin, above the two halves of each per-lane register. */
        static final int SPECIAL = 2 * Registers.PER_LANE;

        /** The unit of a special register. */
        static int unit(int number) {
            return SPECIAL + number - Registers.FIRST_SHARED;
        }

        boolean overlaps(Span other) {
            return first < other.end && other.first < end;
        }

        boolean isShared() {
            return first >= SPECIAL && first < unit(Registers.A0);
        }

        boolean isAddress() {
            return first >= unit(Registers.A0) && first <= unit(Registers.A1);
        }
    }

    final Ir3Op op;
    final long position;

    /** The units that are live after it. */
    final int live;

    final List<Span> reads = new ArrayList<>(3);
    final List<Span> writes = new ArrayList<>(1);
    long word;

    @Nullable
    Line target;

    /** Whether lanes that branched apart may meet here. */
    boolean joins;

    boolean waitsShort;
    boolean waitsMemory;
    int padding;

    /** Its place in the program, as a line and then as the first of its words. */
    int index;

    Line(Ir3Op op, long word, long position, int live) {
        this.op = op;
        this.word = word;
        this.position = position;
        this.live = live;
    }

    /** Categories 5 and 6 have no (ss) bit. */
    boolean takesShortSync() {
        return op.format().category() != 5 && op.format().category() != 6;
    }
}
