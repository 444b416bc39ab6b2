package shale.backend.llvm;

/**
 * An integer, a float, a vector of either, or a pointer.
 *
 * @param bits the size of an element; for a pointer, its address space
 */
record LlvmType(Kind kind, int bits, int width) {
    static final LlvmType BOOLEAN = integer(1);
    static final LlvmType WORD = integer(Integer.SIZE);
    static final LlvmType LONG = integer(Long.SIZE);
    static final LlvmType FLOAT = real(Integer.SIZE);

    enum Kind {
        INTEGER,
        FLOAT,
        POINTER
    }

    static LlvmType integer(int bits) {
        return new LlvmType(Kind.INTEGER, bits, 1);
    }

    static LlvmType real(int bits) {
        return new LlvmType(Kind.FLOAT, bits, 1);
    }

    static LlvmType pointer(int addressSpace) {
        return new LlvmType(Kind.POINTER, addressSpace, 1);
    }

    /** A vector of this type's elements, or one of them if the count is 1. */
    LlvmType times(int count) {
        return new LlvmType(kind, bits, count);
    }

    /** How it ends the name of an overloaded intrinsic, such as {@code .v2f16}. */
    String suffix() {
        return (width > 1 ? ".v" + width : ".") + (kind == Kind.FLOAT ? "f" : "i") + bits;
    }

    @Override
    public String toString() {
        String element = switch (kind) {
            case INTEGER -> "i" + bits;
            case FLOAT -> bits == Short.SIZE ? "half" : bits == Integer.SIZE ? "float" : "double";
            case POINTER -> "ptr addrspace(" + bits + ")";
        };
        return width > 1 ? "<" + width + " x " + element + ">" : element;
    }
}
