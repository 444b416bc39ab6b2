package shale.sim.gcn.alu;

import java.util.Arrays;
import shale.sim.gcn.wave.Lanes;

/** A value for each lane, on its way from the registers through a function and back. */
final class Column {
    final long[] values = new long[Lanes.COUNT];
    /** The lanes whose value is undefined. */
    long undefined;

    void fill(long value, long undefinedLanes) {
        Arrays.fill(values, value);
        undefined = undefinedLanes;
    }

    /** The lowest bit of each lane. */
    long toMask() {
        long mask = 0;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            mask |= (values[lane] & 1) << lane;
        }
        return mask;
    }
}
