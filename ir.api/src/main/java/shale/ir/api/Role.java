package shale.ir.api;

/** What an operand of an intrinsic is for. An intrinsic holds its operands in this order. */
public enum Role {
    /** A {@link Deref}. */
    DEREF,
    /** An {@link IntrinsicOp#RESOURCE} for the buffer or image. */
    RESOURCE,
    /** An {@link IntrinsicOp#RESOURCE} for the sampler: the same one again if the two are combined. */
    SAMPLER,
    /** A 32-bit byte offset, or a 64-bit address in global memory. */
    ADDRESS,
    /** A 32-bit index of a descriptor or a lane. */
    INDEX,
    /**
     * Floats to sample, integers to fetch, load or store; an array's layer is last. Any projection is already divided out.
     * A cube is sampled by a direction, and loaded or stored by x, y and {@code 6 * layer + face}.
     */
    COORDINATE,
    /** The depth to compare with. */
    REFERENCE,
    BIAS,
    /** A float to sample, an integer to fetch or to ask a size. */
    LOD,
    GRADIENT_X,
    GRADIENT_Y,
    /** Integer texels for an image, a float vector in pixels for interpolation. */
    OFFSET,
    SAMPLE,
    /** What is stored, combined or exchanged between lanes. */
    DATA,
    /** What a compare-and-exchange expects to find. */
    EXPECTED,
    /** A boolean. */
    CONDITION;

    int bit() {
        return 1 << ordinal();
    }
}
