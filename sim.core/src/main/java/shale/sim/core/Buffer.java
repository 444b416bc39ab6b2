package shale.sim.core;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Little-endian memory. Reads outside it give zero and writes there are dropped, as with robust access. */
public final class Buffer {
    private final long address;
    private final ByteBuffer contents;
    private boolean overrun;

    /** Wraps {@code bytes} as memory that has no device address, such as a workgroup's. */
    public Buffer(byte[] bytes) {
        this(0, bytes);
    }

    Buffer(long address, byte[] bytes) {
        this.address = address;
        this.contents = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the device address of the first byte. */
    public long address() {
        return address;
    }

    public int size() {
        return contents.capacity();
    }

    /** Returns the memory itself, not a copy. */
    public byte[] bytes() {
        return contents.array();
    }

    /** Returns whether a write has been dropped. Reads do not count, since a compiler may make them early. */
    public boolean wasOverrun() {
        return overrun;
    }

    /** Reads 1, 2, 4 or 8 bytes, zero-extended. */
    public long load(long offset, int size) {
        if (!contains(offset, size)) {
            return 0;
        }
        return switch (size) {
            case 1 -> Byte.toUnsignedLong(contents.get((int) offset));
            case 2 -> Short.toUnsignedLong(contents.getShort((int) offset));
            case 4 -> Integer.toUnsignedLong(contents.getInt((int) offset));
            default -> contents.getLong((int) offset);
        };
    }

    /** Writes the low 1, 2, 4 or 8 bytes of {@code bits}. */
    public void store(long offset, int size, long bits) {
        if (!contains(offset, size)) {
            overrun = true;
            return;
        }
        switch (size) {
            case 1 -> contents.put((int) offset, (byte) bits);
            case 2 -> contents.putShort((int) offset, (short) bits);
            case 4 -> contents.putInt((int) offset, (int) bits);
            default -> contents.putLong((int) offset, bits);
        }
    }

    /** Returns whether all of these bytes lie inside. */
    public boolean contains(long offset, int size) {
        return offset >= 0 && offset <= size() - size;
    }
}
