package shale.sim.gcn.memory;

import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.BufferDescriptor;
import shale.isa.gcn.abi.BufferFormat;
import shale.sim.gcn.wave.Lanes;

/** The fields of a buffer descriptor. */
public record BufferView(long base, int stride, boolean swizzled, long records, int settings) {
    static BufferView of(int[] words) {
        long base = AddressSpace.significant(Integer.toUnsignedLong(words[0]) | (long) words[1] << Integer.SIZE);
        int stride = words[1] >> BufferDescriptor.STRIDE_SHIFT & 0x3fff;
        return new BufferView(
                base, stride, (words[1] & BufferDescriptor.SWIZZLE) != 0, Integer.toUnsignedLong(words[2]), words[3]);
    }

    /** A view of elements, whose number gfx803 wants in bytes. */
    public static BufferView elements(long base, int stride, int count, Chip chip) {
        return new BufferView(
                base,
                stride,
                false,
                stride == 0 ? -1 : chip == Chip.GFX803 ? (long) count * stride : count,
                BufferDescriptor.RAW);
    }

    public int[] words() {
        int high = (int) (AddressSpace.significant(base) >>> Integer.SIZE) | stride << BufferDescriptor.STRIDE_SHIFT;
        return new int[] {(int) base, high | (swizzled ? BufferDescriptor.SWIZZLE : 0), (int) records, settings};
    }

    BufferFormat format() {
        return new BufferFormat(
                settings >> BufferDescriptor.DATA_FORMAT_SHIFT & 15,
                settings >> BufferDescriptor.NUMBER_FORMAT_SHIFT & 7);
    }

    /** The place of a lane's byte in swizzled memory, where the lanes' words alternate. */
    static long interleaved(int lane, long offset) {
        return (offset & -Integer.BYTES) * Lanes.COUNT + (long) lane * Integer.BYTES + offset % Integer.BYTES;
    }
}
