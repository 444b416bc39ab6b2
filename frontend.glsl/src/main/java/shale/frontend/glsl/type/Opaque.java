package shale.frontend.glsl.type;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.Type;

/** A sampler, a texture, an image or a subpass input. The format of an image is a qualifier, not part of this type. */
public record Opaque(String spelling, Type.Image image) implements GlslType {
    public boolean isStorageImage() {
        return image.usage() == Type.Usage.STORAGE;
    }

    public boolean isSubpassInput() {
        return image.dimension() == Type.Dimension.SUBPASS;
    }

    /** The type of the components that reading gives. */
    public Scalar sampled() {
        return Scalar.of(image.sampled(), Integer.SIZE);
    }

    /** How many numbers give the size: a cube's faces are squares, and an array adds its layer count. */
    public int sizeWidth() {
        return image.coordinates() - (image.dimension() == Type.Dimension.CUBE ? 1 : 0);
    }

    @Override
    public int contents() {
        return Content.OPAQUE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Opaque opaque && spelling.equals(opaque.spelling);
    }

    @Override
    public int hashCode() {
        return spelling.hashCode();
    }

    @Override
    public String toString() {
        return spelling;
    }
}
