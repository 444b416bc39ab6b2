package shale.backend.common.mir;

/**
 * The shape of a value: {@code size} adjacent units that start at a multiple of {@code alignment}. The alignment is a
 * power of two that divides the size, so that any set of values can be packed without holes.
 */
public record RegisterClass(RegisterFile file, int size, int alignment) {
    public RegisterClass {
        if (size < 1 || Integer.bitCount(alignment) != 1 || size % alignment != 0) {
            throw new IllegalArgumentException("no register class has size " + size + " and alignment " + alignment);
        }
    }

    public int bits() {
        return size * file.unitBits();
    }
}
