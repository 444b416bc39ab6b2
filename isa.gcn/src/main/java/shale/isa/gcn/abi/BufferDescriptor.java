package shale.isa.gcn.abi;

import shale.isa.gcn.Chip;

/** The fields of a buffer descriptor: the address in words 0 and 1, the size in word 2, settings in word 3. */
public final class BufferDescriptor {
    /** Word 1: the stride has 14 bits from here. */
    public static final int STRIDE_SHIFT = 16;
    /** Word 1: interleaves the lanes' elements. */
    public static final int SWIZZLE = 1 << 31;
    /** Word 3: three bits. */
    public static final int NUMBER_FORMAT_SHIFT = 12;
    /** Word 3: four bits. */
    public static final int DATA_FORMAT_SHIFT = 15;
    /** Word 3: adds the lane's number to the index. */
    public static final int ADD_LANE = 1 << 23;
    /** Word 3: channels x, y, z and w in order. */
    public static final int IDENTITY_CHANNELS = 0xfac;

    /** Word 3 for untyped access to bytes. */
    public static final int RAW =
            IDENTITY_CHANNELS | BufferFormat.FLOAT << NUMBER_FORMAT_SHIFT | BufferFormat.DATA_32 << DATA_FORMAT_SHIFT;

    private static final int INDEX_STRIDE_64 = 3 << 21;
    private static final int ELEMENT_SIZE_4 = 1 << 19;

    private BufferDescriptor() {}

    /** Word 3 of the scratch descriptor. Words 0 and 1 are {@link Argument.Kind#SCRATCH_BASE}, and word 2 is -1. */
    public static int scratch(Chip chip) {
        return ADD_LANE | INDEX_STRIDE_64 | (chip == Chip.GFX803 ? ELEMENT_SIZE_4 : 0);
    }
}
