package shale.frontend.glsl.type;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.SpecExpression;

/**
 * An array.
 *
 * @param length {@link #UNSIZED} until an initializer, the linker or the bound buffer gives it one
 * @param symbolicLength the length if specialization constants decide it; {@code length} is then its default
 */
public record ArrayType(
        GlslType element, int length, @Nullable SpecExpression symbolicLength) implements GlslType {
    public static final int UNSIZED = 0;

    public ArrayType(GlslType element, int length) {
        this(element, length, null);
    }

    /** The same length with other elements. */
    public ArrayType with(GlslType other) {
        return new ArrayType(other, length, symbolicLength);
    }

    @Override
    public GlslType innermost() {
        return element.innermost();
    }

    @Override
    public long components() {
        return Math.min(Math.max(length, 1) * element.components(), Content.MAX_COMPONENTS);
    }

    @Override
    public int contents() {
        return element.contents()
                | Content.ARRAY
                | (isUnsized() ? Content.UNSIZED : 0)
                | (symbolicLength == null ? 0 : Content.SPECIALIZED);
    }

    @Override
    public int depth() {
        return element.depth() + 1;
    }

    @Override
    public boolean isUnsized() {
        return length == UNSIZED;
    }

    /** How many innermost elements a type has; 1 if it is no array. An unsized dimension counts as 1. */
    public static int elements(GlslType type) {
        long count = 1;
        for (GlslType rest = type; rest instanceof ArrayType array; rest = array.element) {
            count = Math.min(count * Math.max(array.length, 1), Content.MAX_COMPONENTS);
        }
        return (int) count;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(innermost().toString());
        for (GlslType rest = this; rest instanceof ArrayType array; rest = array.element) {
            text.append('[').append(array.isUnsized() ? "" : array.length).append(']');
        }
        return text.toString();
    }
}
