package shale.ir.api;

import org.jspecify.annotations.Nullable;

/** Finds an earlier instruction that is equivalent to a given one. It tolerates entries that changed or went since. */
public final class ValueTable {
    private static final int USUAL_COUNT = 64;

    private @Nullable Instruction[] slots;
    private int[] hashes;
    private int used;

    public ValueTable() {
        this(USUAL_COUNT);
    }

    /** Starts with room for some instructions. */
    public ValueTable(int count) {
        slots = new Instruction[Integer.highestOneBit(Math.max(count, USUAL_COUNT)) * 4];
        hashes = new int[slots.length];
    }

    /**
     * Returns an equivalent instruction that is still in a block, or null if there is none. The instruction is remembered
     * in its place, unless the one returned dominates {@code place}.
     *
     * @param place the instruction itself if it is inserted, otherwise the one that it would go before
     */
    public @Nullable Instruction exchange(Instruction instruction, Instruction place) {
        int hash = instruction.equivalenceHash();
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (Instruction other = slots[slot]; other != null; other = slots[slot]) {
            if (hashes[slot] == hash && other.isInserted() && other.isEquivalent(instruction)) {
                if (other == instruction) {
                    return null;
                }
                if (!other.dominates(place)) {
                    slots[slot] = instruction;
                }
                return other;
            }
            slot = (slot + 1) & mask;
        }
        if (++used * 2 > slots.length) {
            grow();
        }
        put(instruction, hash);
        return null;
    }

    private void put(Instruction instruction, int hash) {
        int slot = hash & (slots.length - 1);
        while (slots[slot] != null) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = instruction;
        hashes[slot] = hash;
    }

    private void grow() {
        @Nullable Instruction[] oldSlots = slots;
        int[] oldHashes = hashes;
        slots = new Instruction[oldSlots.length * 4];
        hashes = new int[slots.length];
        used = 1;
        for (int i = 0; i < oldSlots.length; i++) {
            Instruction kept = oldSlots[i];
            if (kept != null && kept.isInserted()) {
                put(kept, oldHashes[i]);
                used++;
            }
        }
    }
}
