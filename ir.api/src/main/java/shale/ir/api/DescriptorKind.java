package shale.ir.api;

import shale.ir.api.type.Type;

/** Vulkan's descriptor types. */
public enum DescriptorKind {
    SAMPLER,
    COMBINED_IMAGE_SAMPLER,
    SAMPLED_IMAGE,
    STORAGE_IMAGE,
    UNIFORM_TEXEL_BUFFER,
    STORAGE_TEXEL_BUFFER,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    INPUT_ATTACHMENT;

    /** The kind of a variable that has a {@link Placement.Descriptor}. */
    public static DescriptorKind of(Variable variable) {
        if (!(variable.type() instanceof Type.Image image)) {
            return variable.space() == Space.UNIFORM_BUFFER ? UNIFORM_BUFFER : STORAGE_BUFFER;
        }
        if (image.dimension() == Type.Dimension.SUBPASS) {
            return INPUT_ATTACHMENT;
        }
        boolean texels = image.dimension() == Type.Dimension.BUFFER;
        return switch (image.usage()) {
            case SAMPLER -> SAMPLER;
            case COMBINED -> texels ? UNIFORM_TEXEL_BUFFER : COMBINED_IMAGE_SAMPLER;
            case TEXTURE -> texels ? UNIFORM_TEXEL_BUFFER : SAMPLED_IMAGE;
            case STORAGE -> texels ? STORAGE_TEXEL_BUFFER : STORAGE_IMAGE;
        };
    }
}
