package shale.isa.gcn.abi;

/**
 * A value in SGPRs at the start of a wave.
 *
 * @param index which one of its kind, for the kinds that say so; otherwise 0
 */
public record Argument(Kind kind, int index) {
    /** User data, which the driver writes in any order, and then system values in the order of the hardware. */
    public enum Kind {
        /** Two SGPRs: the first two words of the scratch buffer's descriptor, with the swizzle bit set. */
        SCRATCH_BASE,
        /** {@link Launch#pointerHigh}, which makes a whole address of the pointer before it. It may appear often. */
        POINTER_HIGH,
        /** A 32-bit pointer to the set numbered {@code index}. */
        DESCRIPTOR_SET,
        /** A 32-bit pointer to an array of 32-bit pointers, one for each set. */
        DESCRIPTOR_SET_TABLE,
        /** A 32-bit pointer to the push constants. */
        PUSH_CONSTANTS,
        /** The push constants' 32-bit word at {@code index}. */
        PUSH_CONSTANT_WORD,
        /** A 32-bit pointer to the vertex buffers' descriptors. */
        VERTEX_BUFFERS,
        BASE_VERTEX,
        BASE_INSTANCE,
        DRAW_INDEX,
        VIEW_INDEX,
        /** The number of samples in a pixel. */
        SAMPLE_COUNT,
        /** A 32-bit pointer to x and y of each sample, as floats from 0 to 1. */
        SAMPLE_POSITIONS,
        /** The dispatch's size on axis {@code index}. */
        WORKGROUP_COUNT,
        /** The first system value: the workgroup's position on axis {@code index}. */
        WORKGROUP_ID,
        /** The number of waves in the workgroup in bits 0 to 5, and this wave's index in bits 6 to 11. */
        WORKGROUP_WAVES,
        /** What m0 must hold for interpolation. Every fragment shader gets it. */
        PRIMITIVE_MASK,
        /** The byte offset of this wave's part of the scratch buffer. */
        SCRATCH_OFFSET;

        public boolean isUserData() {
            return ordinal() < WORKGROUP_ID.ordinal();
        }
    }

    public static Argument of(Kind kind) {
        return new Argument(kind, 0);
    }

    public int registers() {
        return kind == Kind.SCRATCH_BASE ? 2 : 1;
    }
}
