package shale.sim.gcn.wave;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import shale.isa.gcn.Operands;

/** The vector registers, by operand number. Each lane of one is defined from the first write to any part of it. */
public final class VectorFile {
    /** What a register holds before its first write: far from zero as an integer and as a float of any size. */
    static final int JUNK = 0x7badf00d;

    private final int[][] values;
    private final long[] undefined;

    VectorFile(int count) {
        values = new int[count][Lanes.COUNT];
        undefined = new long[count];
        for (int[] register : values) {
            Arrays.fill(register, JUNK);
        }
    }

    void reset() {
        Arrays.fill(undefined, Lanes.ALL);
    }

    /** The lanes of a register, to read or write. A writer must also call {@link #written}. */
    public int[] lanes(int register) {
        return values[checked(register)];
    }

    /** One lane of one register, zero-extended, or of a pair. */
    public long get(int register, int size, int lane) {
        long low = Integer.toUnsignedLong(lanes(register)[lane]);
        return size == 2 ? low | (long) lanes(register + 1)[lane] << Integer.SIZE : low;
    }

    public void set(int register, int size, int lane, long value) {
        lanes(register)[lane] = (int) value;
        if (size == 2) {
            lanes(register + 1)[lane] = (int) (value >>> Integer.SIZE);
        }
    }

    /** Gives some lanes of a register defined values. */
    public void fill(int register, long lanes, IntUnaryOperator valueOfLane) {
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            lanes(register)[lane] = valueOfLane.applyAsInt(lane);
        }
        written(register, 1, lanes, 0);
    }

    /** The lanes in which any of these registers is undefined. */
    public long undefined(int register, int size) {
        long lanes = 0;
        for (int i = 0; i < size; i++) {
            lanes |= undefined[checked(register + i)];
        }
        return lanes;
    }

    /** Records a write to some lanes of some registers, and in which of those lanes the value is undefined. */
    public void written(int register, int size, long lanes, long undefinedLanes) {
        for (int i = 0; i < size; i++) {
            int index = checked(register + i);
            undefined[index] = (undefined[index] & ~lanes) | (undefinedLanes & lanes);
        }
    }

    /** The length of an image address is known only with its descriptor, so no check before the run covers it. */
    private int checked(int register) {
        int index = register - Operands.FIRST_VGPR;
        if (index >= values.length) {
            throw new Fault("only " + values.length + " VGPRs are declared");
        }
        return index;
    }
}
