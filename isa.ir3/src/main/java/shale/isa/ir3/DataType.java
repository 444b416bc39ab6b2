package shale.isa.ir3;

/** The types that moves, texture and memory instructions name. The ordinal is the encoding. */
public enum DataType {
    F16(16),
    F32(32),
    U16(16),
    U32(32),
    S16(16),
    S32(32),
    U8(8),
    S8(8);

    private static final DataType[] ALL = values();

    private final int bitSize;

    DataType(int bitSize) {
        this.bitSize = bitSize;
    }

    public static DataType in(Field field, long word) {
        return ALL[field.get(word)];
    }

    public int bitSize() {
        return bitSize;
    }

    /** Whether it lives in half registers. */
    public boolean isHalf() {
        return bitSize < 32;
    }

    public boolean isFloat() {
        return this == F16 || this == F32;
    }

    public boolean isSigned() {
        return this == S8 || this == S16 || this == S32;
    }
}
