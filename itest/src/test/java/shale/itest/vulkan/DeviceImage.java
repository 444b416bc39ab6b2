package shale.itest.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;

import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkExtent3D;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/** A Vulkan image in the general layout that is shaped like a simulated one. {@link Format#R32F} stands for depth. */
public final class DeviceImage {
    private final Lavapipe gpu;
    private final Image model;
    private final long handle;

    public DeviceImage(Lavapipe gpu, Image model) {
        this.gpu = gpu;
        this.model = model;
        VkDevice device = gpu.device();
        handle = gpu.create(
                (stack, out) -> VK10.vkCreateImage(device, description(stack), null, out),
                image -> VK10.vkDestroyImage(device, image, null));
        try (MemoryStack stack = stackPush()) {
            VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
            VK10.vkGetImageMemoryRequirements(device, handle, needs);
            Lavapipe.check(VK10.vkBindImageMemory(device, handle, gpu.memory(needs.size()), 0));
        }
        gpu.submit((stack, commands) -> {
            VkImageMemoryBarrier.Buffer barrier = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .image(handle)
                    .newLayout(VK10.VK_IMAGE_LAYOUT_GENERAL)
                    .subresourceRange(this::everything);
            int all = VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            VK10.vkCmdPipelineBarrier(commands, all, all, 0, null, null, barrier);
        });
    }

    Image model() {
        return model;
    }

    static int format(Image image) {
        return switch (image.format()) {
            case RGBA32F, RG32F -> VK10.VK_FORMAT_R32G32B32A32_SFLOAT;
            case RGBA32I, RG32I, R32I -> VK10.VK_FORMAT_R32G32B32A32_SINT;
            case R32F -> VK10.VK_FORMAT_D32_SFLOAT;
            case RGBA8 -> throw new IllegalArgumentException(image.format() + " is not transferred");
        };
    }

    private VkImageCreateInfo description(MemoryStack stack) {
        int transfer = VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        int attachment =
                isDepth(model) ? 0 : VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK10.VK_IMAGE_USAGE_STORAGE_BIT;
        return VkImageCreateInfo.calloc(stack)
                .sType$Default()
                .flags(model.shape() == Shape.CUBE ? VK10.VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0)
                .imageType(VK10.VK_IMAGE_TYPE_1D + model.shape().axes() - 1)
                .format(format(model))
                .extent(extent -> measure(extent, 0))
                .mipLevels(model.levels())
                .arrayLayers(layers())
                .samples(model.samples())
                .usage(transfer | attachment | VK10.VK_IMAGE_USAGE_SAMPLED_BIT);
    }

    /** Makes a view of the whole image, which is an array if there are several layers or cubes. */
    long view() {
        boolean array = model.depthOrLayers(0) > 1;
        int type = switch (model.shape()) {
            case LINE -> array ? VK10.VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK10.VK_IMAGE_VIEW_TYPE_1D;
            case PLANE -> array ? VK10.VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK10.VK_IMAGE_VIEW_TYPE_2D;
            case VOLUME -> VK10.VK_IMAGE_VIEW_TYPE_3D;
            case CUBE -> array ? VK10.VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK10.VK_IMAGE_VIEW_TYPE_CUBE;
        };
        return gpu.create(
                (stack, out) -> {
                    VkImageViewCreateInfo info = VkImageViewCreateInfo.calloc(stack)
                            .sType$Default()
                            .image(handle)
                            .viewType(type)
                            .format(format(model))
                            .subresourceRange(this::everything);
                    return VK10.vkCreateImageView(gpu.device(), info, null, out);
                },
                view -> VK10.vkDestroyImageView(gpu.device(), view, null));
    }

    /** Copies in the texels of the model. Several samples cannot be copied, so such an image is cleared to grey. */
    public DeviceImage upload() {
        if (model.samples() > 1) {
            gpu.submit((stack, commands) -> {
                VkImageSubresourceRange range = VkImageSubresourceRange.calloc(stack);
                everything(range);
                VkClearColorValue grey = VkClearColorValue.calloc(stack).float32(stack.floats(0.5f, 0.5f, 0.5f, 0.5f));
                VK10.vkCmdClearColorImage(commands, handle, VK10.VK_IMAGE_LAYOUT_GENERAL, grey, range);
            });
            return this;
        }
        for (int index = 0; index < model.levels(); index++) {
            int level = index;
            long source = stage(gpu, model, level, VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT)
                    .handle();
            gpu.submit((stack, commands) -> VK10.vkCmdCopyBufferToImage(
                    commands, source, handle, VK10.VK_IMAGE_LAYOUT_GENERAL, region(stack, level)));
        }
        return this;
    }

    /** Copies a two-dimensional colour image's texels out to the model. */
    public void download() {
        Lavapipe.HostBuffer copy = stage(gpu, model, 0, VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        gpu.submit((stack, commands) -> VK10.vkCmdCopyImageToBuffer(
                commands, handle, VK10.VK_IMAGE_LAYOUT_GENERAL, copy.handle(), region(stack, 0)));
        ByteBuffer bytes = copy.bytes().rewind();
        for (int index = 0; bytes.hasRemaining(); index++) {
            Texel texel = new Texel(bytes.getInt(), bytes.getInt(), bytes.getInt(), bytes.getInt());
            model.write(index % model.width(0), index / model.width(0), 0, 0, 0, texel);
        }
    }

    /** Returns a buffer that holds one level of an image. */
    static Lavapipe.HostBuffer stage(Lavapipe gpu, Image image, int level, int usage) {
        int channels = isDepth(image) ? 1 : 4;
        int width = image.width(level);
        int area = width * image.height(level);
        Lavapipe.HostBuffer buffer = gpu.buffer(area * image.slices(level) * channels * Integer.BYTES, usage);
        for (int index = 0; buffer.bytes().hasRemaining(); index++) {
            int texel = index / channels;
            buffer.bytes()
                    .putInt(image.read(texel % width, texel % area / width, texel / area, level, 0)
                            .bits(index % channels));
        }
        return buffer;
    }

    private VkBufferImageCopy.Buffer region(MemoryStack stack, int level) {
        return VkBufferImageCopy.calloc(1, stack)
                .imageSubresource(part -> part.set(aspect(), level, 0, layers()))
                .imageExtent(extent -> measure(extent, level));
    }

    private void measure(VkExtent3D extent, int level) {
        extent.set(model.width(level), model.height(level), model.shape() == Shape.VOLUME ? model.slices(level) : 1);
    }

    private void everything(VkImageSubresourceRange range) {
        range.set(aspect(), 0, model.levels(), 0, layers());
    }

    private int layers() {
        return model.shape() == Shape.VOLUME ? 1 : model.slices(0);
    }

    private int aspect() {
        return isDepth(model) ? VK10.VK_IMAGE_ASPECT_DEPTH_BIT : VK10.VK_IMAGE_ASPECT_COLOR_BIT;
    }

    private static boolean isDepth(Image image) {
        return image.format() == Format.R32F;
    }
}
