package shale.ir.api.type;

/** How bits are read. */
public enum BaseType {
    BOOL,
    INT,
    UINT,
    FLOAT;

    public boolean isInteger() {
        return this == INT || this == UINT;
    }

    /** The bit sizes that exist for this type, as a mask in which each size is its own bit. */
    public int sizes() {
        return switch (this) {
            case BOOL -> 1 | 8 | 16 | 32;
            case INT, UINT -> 8 | 16 | 32 | 64;
            case FLOAT -> 16 | 32 | 64;
        };
    }
}
