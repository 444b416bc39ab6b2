package shale.backend.gcn.hazard;

import java.util.Arrays;

/**
 * The operations of one kind that may be in flight, and the registers that they hold. They are numbered from 1 as they
 * issue. Where they complete in order, waiting for one means letting only the later ones remain.
 */
final class Scoreboard {
    /** Stands for a count that does not wait. */
    static final int NO_WAIT = Byte.MAX_VALUE;

    private static final byte[] IDLE = {};

    private final int slots;

    /** For each slot, the number of the last operation that holds it. It is empty until the first one issues. */
    private int[] holders = {};

    /** The highest count that still waits; 0 where operations complete in any order. */
    private final int longestWait;

    private int issued;
    private int complete;

    Scoreboard(int slots, int longestWait) {
        this.slots = slots;
        this.longestWait = longestWait;
    }

    boolean isIdle() {
        return complete == issued;
    }

    void issue() {
        if (holders.length == 0) {
            holders = new int[slots];
        }
        issued++;
    }

    /** Lets the latest operation hold slots. */
    void hold(int slot, int count) {
        Arrays.fill(holders, slot, slot + count, issued);
    }

    /** The count to wait for so that some slots are free. */
    int waitFor(int slot, int count) {
        if (isIdle()) {
            return NO_WAIT;
        }
        int holder = 0;
        for (int i = slot; i < slot + count; i++) {
            holder = Math.max(holder, holders[i]);
        }
        return countFor(holder);
    }

    private int countFor(int holder) {
        return holder > complete ? Math.min(issued - holder, longestWait) : NO_WAIT;
    }

    /** Notes that at most this many operations remain. */
    void waited(int count) {
        if (count == 0 || count <= longestWait) {
            complete = Math.max(complete, issued - count);
        }
    }

    /** The count that each slot needs, in a form that does not depend on the numbering. */
    byte[] save() {
        if (isIdle()) {
            return IDLE;
        }
        byte[] waits = new byte[holders.length];
        for (int slot = 0; slot < waits.length; slot++) {
            waits[slot] = (byte) countFor(holders[slot]);
        }
        return waits;
    }

    void restore(byte[] waits) {
        complete = issued;
        if (waits.length > 0) {
            issued += longestWait + 1;
            for (int slot = 0; slot < waits.length; slot++) {
                holders[slot] = waits[slot] == NO_WAIT ? 0 : issued - waits[slot];
            }
        }
    }

    /** A saved state that is at least as strict as both. */
    static byte[] strictest(byte[] first, byte[] second) {
        if (first.length == 0 || second.length == 0) {
            return first.length == 0 ? second : first;
        }
        byte[] waits = first.clone();
        for (int slot = 0; slot < waits.length; slot++) {
            waits[slot] = (byte) Math.min(waits[slot], second[slot]);
        }
        return waits;
    }
}
