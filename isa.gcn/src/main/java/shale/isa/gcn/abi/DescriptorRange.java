package shale.isa.gcn.abi;

/**
 * The descriptors of one binding.
 *
 * @param count the length of the array; 0 if it has no size
 * @param offset bytes from the start of the set to the first element
 */
public record DescriptorRange(int set, int binding, Kind kind, int count, int offset) {
    /** Where the sampler lies in a combined element, after the image. */
    public static final int SAMPLER_OFFSET = 32;

    /** What an element holds. */
    public enum Kind {
        /** A uniform or storage buffer: four words, of which word 2 is the size in bytes. */
        BUFFER(16),
        /** Four words, for indexed buffer_load_format and its relatives. */
        TEXEL_BUFFER(16),
        /** Eight words. */
        IMAGE(32),
        /** Four words. */
        SAMPLER(16),
        IMAGE_AND_SAMPLER(64);

        private final int stride;

        Kind(int stride) {
            this.stride = stride;
        }

        /** The bytes from one element to the next. */
        public int stride() {
            return stride;
        }
    }
}
