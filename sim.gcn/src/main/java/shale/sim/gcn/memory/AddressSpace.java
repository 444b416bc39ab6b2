package shale.sim.gcn.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Launch;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.Memory;

/**
 * The memory that one program sees: the device's, and a window of 4 GB, reached by 32-bit pointers, for what a driver
 * would keep beside the program.
 */
public final class AddressSpace {
    public static final int CODE = 0x0100_0000;
    public static final int PUSH_CONSTANTS = 0x0800_0000;
    public static final int SET_TABLE = 0x0900_0000;
    public static final int VERTEX_TABLE = 0x0a00_0000;
    public static final int SAMPLE_POSITIONS = 0x0b00_0000;
    /** Each set has one region from here up. */
    public static final int SETS = 0x1000_0000;
    /** Each vertex buffer has one region from here up. */
    public static final int VERTEX_BUFFERS = 0x6000_0000;

    public static final int SCRATCH = 0x8000_0000;
    public static final int REGION = 0x0100_0000;

    private static final long ADDRESS_BITS = (1L << 48) - 1;

    private final Memory window = new Memory();
    private final long windowStart;
    private Memory device = window;

    public AddressSpace(Chip chip) {
        windowStart = (long) Launch.pointerHigh(chip) << Integer.SIZE;
    }

    /** Makes this device's memory the rest of the space. */
    public void attach(Device newDevice) {
        device = newDevice.memory();
        map(PUSH_CONSTANTS, newDevice.pushConstants().bytes());
    }

    /** The full address of a 32-bit pointer. */
    public long address(int pointer) {
        return windowStart | Integer.toUnsignedLong(pointer);
    }

    public Buffer map(int pointer, byte[] bytes) {
        return window.map(significant(address(pointer)), bytes);
    }

    /** Maps words as little-endian bytes. */
    public void map(int pointer, int[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words);
        map(pointer, bytes.array());
    }

    /** The buffer that holds these bytes. Only the low 48 bits of an address count. */
    Buffer bufferAt(long address, int size) {
        Memory memory = significant(address ^ windowStart) >>> Integer.SIZE == 0 ? window : device;
        return memory.bufferAt(significant(address), size);
    }

    boolean isScratch(long address) {
        return significant(address ^ address(SCRATCH)) >>> (Integer.SIZE - 1) == 0;
    }

    static long significant(long address) {
        return address & ADDRESS_BITS;
    }
}
