package shale.frontend.glsl.type;

import org.jspecify.annotations.Nullable;

/** A 64-bit pointer to a block, as {@code layout(buffer_reference)} declares it. It may be named before it is defined. */
public final class Reference implements GlslType {
    private static final int DEFAULT_ALIGNMENT = 16;

    private final String name;
    private @Nullable Declaration target;

    public Reference(String name) {
        this.name = name;
    }

    /** The block that it points at, or null while only its name is known. */
    public @Nullable Declaration target() {
        return target;
    }

    public void define(Declaration block) {
        target = block;
    }

    /** What every address of this type is a multiple of. */
    public int alignment() {
        return target == null
                ? DEFAULT_ALIGNMENT
                : target.qualifiers().value(Qualifier.BUFFER_REFERENCE_ALIGN, DEFAULT_ALIGNMENT);
    }

    @Override
    public int contents() {
        return Content.WIDE | Content.INTEGER;
    }

    @Override
    public String toString() {
        return name;
    }
}
