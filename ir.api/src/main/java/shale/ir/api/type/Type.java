package shale.ir.api.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a variable or of a part of one. Types in buffers and push constants carry their layout, in bytes, and
 * hold no booleans; elsewhere strides and offsets are zero and the compiler chooses.
 */
public sealed interface Type {
    /** The type that indexing gives: an element, a column or a component. */
    default Type element() {
        throw new IllegalStateException(this + " has no elements");
    }

    /**
     * A vector, or a scalar if the width is 1. A pointer is a 64-bit unsigned scalar.
     *
     * @param stride the distance between components in a column of a row-major matrix, otherwise 0
     */
    record Vector(BaseType base, int bitSize, int width, int stride) implements Type {
        public Vector(BaseType base, int bitSize, int width) {
            this(base, bitSize, width, 0);
        }

        @Override
        public Vector element() {
            return new Vector(base, bitSize, 1);
        }
    }

    /**
     * A matrix of floats. Indexing gives a column, whichever way it is stored.
     *
     * @param stride the distance between columns, or between rows if it is row-major
     */
    record Matrix(int bitSize, int columns, int rows, int stride, boolean rowMajor) implements Type {
        @Override
        public Vector element() {
            return new Vector(BaseType.FLOAT, bitSize, rows, rowMajor ? stride : 0);
        }
    }

    /**
     * An array.
     *
     * @param length 0 if it is only known at run time
     * @param symbolicLength the length while it depends on a specialization constant; {@code length} is its default
     */
    record Array(
            Type element, int length, int stride, @Nullable SpecExpression symbolicLength) implements Type {
        public Array(Type element, int length, int stride) {
            this(element, length, stride, null);
        }
    }

    /** A structure or the contents of a block. */
    record Struct(String name, List<Member> members) implements Type {
        public Struct {
            members = List.copyOf(members);
        }
    }

    /**
     * A member of a structure.
     *
     * @param access {@link Access} flags
     */
    record Member(String name, Type type, int offset, int access) {}

    /**
     * What a descriptor for an image, a sampler or both holds.
     *
     * @param sampled the type of the components that reading gives
     * @param format the layout qualifier of a storage image, such as {@code rgba8}; otherwise empty
     */
    record Image(
            Usage usage,
            Dimension dimension,
            boolean arrayed,
            boolean multisampled,
            boolean shadow,
            BaseType sampled,
            String format)
            implements Type {
        /** How many channels a write must give: those of the format, with three counting as four, or all. */
        public int channels() {
            if (format.startsWith("rgb") || format.startsWith("r11") || !format.startsWith("r")) {
                return 4;
            }
            return format.startsWith("rg") ? 2 : 1;
        }

        /** How many coordinates address a texel when sampling, the layer included. */
        public int coordinates() {
            return dimension.coordinates() + (arrayed ? 1 : 0);
        }
    }

    /** What an image descriptor is for. A lone sampler is described as two-dimensional. */
    enum Usage {
        COMBINED,
        TEXTURE,
        SAMPLER,
        STORAGE
    }

    /** The shape of an image. A rectangle is sampled with unnormalized coordinates. */
    enum Dimension {
        D1,
        D2,
        D3,
        CUBE,
        RECTANGLE,
        BUFFER,
        SUBPASS;

        public int coordinates() {
            return switch (this) {
                case D1, BUFFER -> 1;
                case D2, RECTANGLE, SUBPASS -> 2;
                case D3, CUBE -> 3;
            };
        }
    }
}
