package shale.sim.core;

import java.util.Map;
import java.util.TreeMap;
import shale.sim.core.SimulationException.Reason;

/** A device's address space. Unlike an access through a descriptor, one that misses every buffer is a fault. */
public final class Memory {
    /** Buffers lie this far apart, so that no 32-bit offset from one reaches the next. */
    private static final long SPACING = 1L << 33;

    private final TreeMap<Long, Buffer> buffers = new TreeMap<>();
    private long lastAddress;

    /** Makes {@code bytes} a buffer at a new address, which fits in 48 bits and has 32 low bits of zero. */
    public Buffer allocate(byte[] bytes) {
        lastAddress += SPACING;
        return map(lastAddress, bytes);
    }

    /** Makes {@code bytes} the buffer at an address that an ABI fixes, in place of any that started there. */
    public Buffer map(long address, byte[] bytes) {
        Buffer buffer = new Buffer(address, bytes);
        buffers.put(address, buffer);
        return buffer;
    }

    /** Returns the buffer that holds all of these bytes. */
    public Buffer bufferAt(long address, int size) {
        Map.Entry<Long, Buffer> entry = buffers.floorEntry(address);
        if (entry == null || !entry.getValue().contains(address - entry.getKey(), size)) {
            throw new SimulationException(
                    Reason.INPUT, "the shader accesses address 0x" + Long.toHexString(address) + ", in no buffer");
        }
        return entry.getValue();
    }

    /** Reads 1, 2, 4 or 8 bytes, zero-extended. */
    public long load(long address, int size) {
        Buffer buffer = bufferAt(address, size);
        return buffer.load(address - buffer.address(), size);
    }

    /** Writes the low 1, 2, 4 or 8 bytes of {@code bits}. */
    public void store(long address, int size, long bits) {
        Buffer buffer = bufferAt(address, size);
        buffer.store(address - buffer.address(), size, bits);
    }
}
