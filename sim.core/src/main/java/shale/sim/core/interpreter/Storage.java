package shale.sim.core.interpreter;

import java.util.function.IntFunction;
import shale.sim.core.Buffer;
import shale.sim.core.Memory;

/** Scalars of one size at addresses, as each lane sees them. */
interface Storage {
    long load(int lane, long address);

    void store(int lane, long address, long bits);

    /** Memory that is one buffer for each lane, though perhaps the same for all. */
    record InBuffer(IntFunction<Buffer> buffers, int bitSize) implements Storage {
        @Override
        public long load(int lane, long address) {
            return buffers.apply(lane).load(address, bytes(bitSize));
        }

        @Override
        public void store(int lane, long address, long bits) {
            buffers.apply(lane).store(address, bytes(bitSize), bits);
        }
    }

    /** Memory that is reached by device addresses. */
    record Global(Memory memory, int bitSize) implements Storage {
        @Override
        public long load(int lane, long address) {
            return memory.load(address, bytes(bitSize));
        }

        @Override
        public void store(int lane, long address, long bits) {
            memory.store(address, bytes(bitSize), bits);
        }
    }

    private static int bytes(int bitSize) {
        return Math.max(bitSize / Byte.SIZE, 1);
    }
}
