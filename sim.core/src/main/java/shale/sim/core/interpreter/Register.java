package shale.sim.core.interpreter;

import java.util.Arrays;
import shale.sim.core.Executable;

/**
 * One value in every lane. While the lanes agree it is uniform and held once, so that it is also computed once. Scope
 * is lexical, so no lane that was inactive where a value was computed ever needs it.
 */
final class Register {
    private final int width;
    private final long undefined;
    private long[] bits;

    /** The distance between lanes in {@link #bits}: the width, or 0 while uniform. */
    private int laneStride;

    /** Creates a uniform register with these components. */
    Register(long[] components) {
        width = components.length;
        bits = components;
        undefined = components.length == 0 ? 0 : components[0];
    }

    /** Creates a register that holds {@code undefined} wherever it has not been written. */
    static Register undefined(int width, long undefined) {
        long[] components = new long[width];
        Arrays.fill(components, undefined);
        return new Register(components);
    }

    int width() {
        return width;
    }

    boolean isUniform() {
        return laneStride == 0;
    }

    long get(int lane, int component) {
        return bits[lane * laneStride + component];
    }

    int getInt(int lane, int component) {
        return (int) get(lane, component);
    }

    float getFloat(int lane, int component) {
        return Float.intBitsToFloat(getInt(lane, component));
    }

    void set(int lane, int component, long value) {
        bits[lane * laneStride + component] = value;
    }

    /** Readies the register for a new value, and returns the lanes to compute it in: one, if it will be uniform. */
    long define(long lanes, boolean uniform) {
        laneStride = uniform ? 0 : width;
        if (!uniform && bits.length == width) {
            bits = new long[width * Executable.LANES];
            Arrays.fill(bits, undefined);
        }
        return uniform ? Long.lowestOneBit(lanes) : lanes;
    }

    /** Takes another register's value in some lanes, and forgets the rest. */
    void assign(Register source, long lanes) {
        copy(source, define(lanes, source.isUniform()));
    }

    /** Takes another register's value in some lanes, and keeps its own in the rest. */
    void merge(Register source, long lanes) {
        if (isUniform()) {
            long[] single = bits;
            define(lanes, false);
            for (int lane = 0; lane < Executable.LANES; lane++) {
                System.arraycopy(single, 0, bits, lane * width, width);
            }
        }
        copy(source, lanes);
    }

    /** Returns those of the lanes in which the first component is not zero. */
    long whereTrue(long lanes) {
        if (isUniform()) {
            return bits[0] != 0 ? lanes : 0;
        }
        long found = 0;
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            found |= get(Long.numberOfTrailingZeros(rest), 0) != 0 ? Long.lowestOneBit(rest) : 0;
        }
        return found;
    }

    private void copy(Register source, long lanes) {
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            for (int component = 0; component < width; component++) {
                set(lane, component, source.get(lane, component));
            }
        }
    }
}
