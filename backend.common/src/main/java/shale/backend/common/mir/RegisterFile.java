package shale.backend.common.mir;

/**
 * A row of equal storage units. Spill slots form files too, so that they are allocated and checked like registers.
 *
 * @param index its place in {@link Machine#files}
 * @param name the prefix of its registers in dumps
 */
public record RegisterFile(int index, String name, Path path, int unitBits) {
    /** How many units hold this many bits. */
    public int units(int bits) {
        return (bits + unitBits - 1) / unitBits;
    }
}
