package shale.sim.gcn.memory;

import java.util.function.IntFunction;
import shale.sim.core.Buffer;

/**
 * Where each lane of one access goes. It holds copies of the addresses, since a load may overwrite their registers.
 *
 * @param undefined the lanes whose address is undefined
 * @param isPrivate whether this is scratch memory, to which helpers may write and undefined registers may be spilled
 */
record Places(IntFunction<Buffer> buffers, Offsets offsets, long undefined, boolean isPrivate) {
    /** An offset at which a buffer reads zero and drops writes. */
    static final long OUT_OF_RANGE = -1;

    /** Finds a piece of a lane's data in its buffer. */
    @FunctionalInterface
    interface Offsets {
        long of(int lane, int displacement, int size);
    }

    long load(int lane, int displacement, int size) {
        return buffers.apply(lane).load(offsets.of(lane, displacement, size), size);
    }

    void store(int lane, int displacement, int size, long bits) {
        buffers.apply(lane).store(offsets.of(lane, displacement, size), size, bits);
    }
}
