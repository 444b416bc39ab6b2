package shale.frontend.glsl.type;

import shale.ir.api.type.BaseType;

/** The type of one component. The integers are in order of rank, and so are the floats. */
public enum Scalar {
    BOOL(BaseType.BOOL, 1, "bool", "b"),
    INT8(BaseType.INT, 8, "int8_t", "i8"),
    UINT8(BaseType.UINT, 8, "uint8_t", "u8"),
    INT16(BaseType.INT, 16, "int16_t", "i16"),
    UINT16(BaseType.UINT, 16, "uint16_t", "u16"),
    INT(BaseType.INT, 32, "int", "i"),
    UINT(BaseType.UINT, 32, "uint", "u"),
    INT64(BaseType.INT, 64, "int64_t", "i64"),
    UINT64(BaseType.UINT, 64, "uint64_t", "u64"),
    HALF(BaseType.FLOAT, 16, "float16_t", "f16"),
    FLOAT(BaseType.FLOAT, 32, "float", ""),
    DOUBLE(BaseType.FLOAT, 64, "double", "d");

    private final BaseType base;
    private final int bitSize;
    private final String spelling;
    private final String prefix;

    Scalar(BaseType base, int bitSize, String spelling, String prefix) {
        this.base = base;
        this.bitSize = bitSize;
        this.spelling = spelling;
        this.prefix = prefix;
    }

    public static Scalar of(BaseType base, int bitSize) {
        for (Scalar scalar : values()) {
            if (scalar.base == base && scalar.bitSize == bitSize) {
                return scalar;
            }
        }
        throw new IllegalArgumentException("no " + base + " of " + bitSize + " bits");
    }

    public BaseType base() {
        return base;
    }

    public int bitSize() {
        return bitSize;
    }

    /** The size in a buffer, where a boolean takes a word. */
    public int bytes() {
        return this == BOOL ? Integer.BYTES : bitSize / Byte.SIZE;
    }

    public boolean isInteger() {
        return base.isInteger();
    }

    public boolean isSigned() {
        return base == BaseType.INT;
    }

    public boolean isFloat() {
        return base == BaseType.FLOAT;
    }

    /** What stands before {@code vec} and {@code mat} in type names. */
    public String prefix() {
        return prefix;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
