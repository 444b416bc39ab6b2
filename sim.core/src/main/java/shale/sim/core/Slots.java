package shale.sim.core;

import java.util.Arrays;

/** The inputs or outputs of one invocation, as 32-bit slots. Slot {@code 4 * location + component} starts as zero. */
public final class Slots {
    private int[] bits = new int[16];

    public int get(int slot) {
        return slot < bits.length ? bits[slot] : 0;
    }

    public void set(int slot, int value) {
        if (slot >= bits.length) {
            bits = Arrays.copyOf(bits, 2 * slot);
        }
        bits[slot] = value;
    }

    public float getFloat(int slot) {
        return Float.intBitsToFloat(get(slot));
    }

    public void setFloat(int slot, float value) {
        set(slot, Float.floatToRawIntBits(value));
    }

    /** Returns a number of slots past which all are zero. */
    public int extent() {
        return bits.length;
    }
}
