package shale.backend.common.allocate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.IndexSet;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Value;

/** Which value is in each unit of one file, at the point that the allocator has reached. */
final class Bank {
    private final @Nullable Value[] occupants;
    private final IndexSet used;

    /** The position at which a value that does not exist yet would like each unit. It is a wish, not a claim. */
    private final int[] wantedAt;

    private final int capacity;
    private final int tolerated;
    private int limit;
    private int highWater;

    Bank(Allowance allowance) {
        occupants = new Value[allowance.extent()];
        used = new IndexSet(allowance.extent());
        wantedAt = new int[allowance.extent()];
        capacity = allowance.capacity();
        tolerated = Math.min(allowance.tolerated(), capacity);
        limit = Math.min(allowance.goal(), capacity);
    }

    /** General values go below this unit. */
    int limit() {
        return limit;
    }

    void raiseLimit(int needed) {
        if (needed > capacity) {
            throw new IllegalStateException(needed + " registers are needed where there are " + capacity);
        }
        limit = Math.max(limit, needed);
    }

    boolean isSpecial(int register) {
        return register >= capacity;
    }

    @Nullable
    Value occupant(int register) {
        return occupants[register];
    }

    void occupy(Value value, int register) {
        for (int unit = register; unit < register + value.size(); unit++) {
            occupants[unit] = value;
            used.add(unit);
        }
        touch(register, value.size());
    }

    void touch(int register, int size) {
        if (!isSpecial(register)) {
            highWater = Math.max(highWater, register + size);
        }
    }

    /** One more than the highest general unit that was ever written. */
    int highWater() {
        return highWater;
    }

    void vacate(int register, int size) {
        for (int unit = register; unit < register + size; unit++) {
            occupants[unit] = null;
            used.remove(unit);
        }
    }

    void clear() {
        for (int unit = used.next(0); unit >= 0; unit = used.next(unit + 1)) {
            vacate(unit, 1);
        }
    }

    boolean isFree(int register, int size) {
        for (int unit = register; unit < register + size; unit++) {
            if (occupants[unit] != null) {
                return false;
            }
        }
        return true;
    }

    /** Whether a value of this class could start at a general register, were it free. */
    boolean admits(RegisterClass registerClass, int register) {
        return register >= 0
                && register + registerClass.size() <= limit
                && (register & (registerClass.alignment() - 1)) == 0;
    }

    boolean fits(RegisterClass registerClass, int register) {
        return admits(registerClass, register) && isFree(register, registerClass.size());
    }

    void want(int register, int size, int position) {
        Arrays.fill(wantedAt, register, register + size, position);
    }

    /** Whether a unit is wanted after one position and before another. */
    boolean isWanted(int unit, int from, int to) {
        return wantedAt[unit] > from && wantedAt[unit] < to;
    }

    /** The start of the smallest gap that has room and that nothing wants between two positions, the last gap last. */
    int bestFit(RegisterClass registerClass, int from, int to) {
        int mask = registerClass.alignment() - 1;
        int best = Register.NONE;
        int bestLength = Integer.MAX_VALUE;
        int start = used.nextAbsent(0);
        while (start < limit && bestLength > registerClass.size()) {
            int end = start;
            while (end < limit && occupants[end] == null && !isWanted(end, from, to)) {
                // Nothing lies beyond the high-water mark but wishes, so a gap that is long enough there will do.
                if (++end > highWater && end - start > registerClass.size() + mask) {
                    return best != Register.NONE ? best : (start + mask) & ~mask;
                }
            }
            int register = (start + mask) & ~mask;
            if (register + registerClass.size() <= end && end - start < bestLength) {
                best = register;
                bestLength = end - start;
            }
            start = used.nextAbsent(end + 1);
        }
        return best;
    }

    int bestFit(RegisterClass registerClass) {
        return bestFit(registerClass, 0, 0);
    }

    /** Goes past the limit, as far as is tolerated, to find a place. */
    int fitBeyondLimit(RegisterClass registerClass) {
        int previous = limit;
        limit = Math.max(limit, tolerated);
        int register = bestFit(registerClass);
        limit = register == Register.NONE ? previous : limit;
        return register;
    }
}
