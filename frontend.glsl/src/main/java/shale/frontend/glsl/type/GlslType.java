package shale.frontend.glsl.type;

/** The type of an expression or a declaration. Its {@code toString} is its GLSL spelling. */
public sealed interface GlslType permits Numeric, ArrayType, StructType, Opaque, Reference, Special {
    /** The type that is left when all array dimensions are taken off. */
    default GlslType innermost() {
        return this;
    }

    /** How many scalars a value holds. It saturates far above every limit. */
    default long components() {
        return 1;
    }

    /** The {@link Content} bits of everything inside. */
    int contents();

    default boolean contains(int content) {
        return (contents() & content) != 0;
    }

    /** How many arrays and structures lie inside one another. */
    default int depth() {
        return 0;
    }

    /** Whether this is a scalar, vector or matrix of one kind of component. */
    default boolean isOf(Scalar scalar) {
        return false;
    }

    default boolean isIntegerScalar() {
        return false;
    }

    /** Whether the outermost dimension has no size yet. */
    default boolean isUnsized() {
        return false;
    }
}
