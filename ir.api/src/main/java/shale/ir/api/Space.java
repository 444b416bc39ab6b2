package shale.ir.api;

/** Where a variable or an access lives. */
public enum Space {
    INPUT,
    OUTPUT,
    /** Private to an invocation. What is not turned into values becomes scratch memory. */
    LOCAL,
    /** Read-only data that is known when compiling: the variable's initializer. */
    CONSTANT,
    SHARED,
    PUSH_CONSTANT,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    /** Memory reached by 64-bit addresses. It has no variables, and can alias storage buffers. */
    GLOBAL,
    /** Images and samplers. */
    IMAGE;

    /** This space in a set of spaces that is held in an {@code int}. */
    public int bit() {
        return 1 << ordinal();
    }

    /** Whether types here carry offsets and strides. */
    public boolean hasLayout() {
        return this == PUSH_CONSTANT || this == GLOBAL || isBuffer();
    }

    public boolean isBuffer() {
        return this == UNIFORM_BUFFER || this == STORAGE_BUFFER;
    }

    public boolean isReadOnly() {
        return this == INPUT || this == CONSTANT || this == PUSH_CONSTANT || this == UNIFORM_BUFFER;
    }
}
