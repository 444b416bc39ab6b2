package shale.backend.common.mir;

/**
 * A row of equal storage units. Spill slots form files too, so that they are allocated and checked like registers.
 *
 * @param index its place in {@link Machine#files}
 * @param name the prefix of its registers in dumps
 * @param registerUnits the units in a full register, which one instruction moves: 2 where the unit is a half
 */
public record RegisterFile(int index, String name, Path path, int unitBits, int registerUnits) {
    /** How many units hold this many bits. */
    public int units(int bits) {
        return (bits + unitBits - 1) / unitBits;
    }
}
