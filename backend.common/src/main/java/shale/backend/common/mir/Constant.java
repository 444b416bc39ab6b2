package shale.backend.common.mir;

/** A bit pattern of up to 64 bits, held zero-extended. */
public record Constant(long value, int bits) implements Operand {
    public Constant {
        value &= -1L >>> (Long.SIZE - bits);
    }

    public static Constant of16(int value) {
        return new Constant(value, Short.SIZE);
    }

    public static Constant of32(int value) {
        return new Constant(value, Integer.SIZE);
    }

    public static Constant of64(long value) {
        return new Constant(value, Long.SIZE);
    }

    /** The {@code width} bits that start at bit {@code offset}. */
    public Constant slice(int offset, int width) {
        return new Constant(offset < Long.SIZE ? value >>> offset : 0, width);
    }

    @Override
    public String toString() {
        return "0x" + Long.toHexString(value);
    }
}
