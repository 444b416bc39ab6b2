package shale.itest.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferViewCreateInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;
import shale.sim.core.Binding;
import shale.sim.core.Device;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;

/**
 * A pipeline layout and descriptor sets that hold copies of what a simulated device has bound. The enums of descriptor
 * kinds and of sampler settings list their constants in Vulkan's order.
 */
final class Resources {
    private static final int PUSH_CONSTANT_BYTES = 128;

    private final Lavapipe gpu;
    private final Device source;
    private final Function<Image, DeviceImage> copier;
    private final Map<Binding, ByteBuffer> buffers = new HashMap<>();
    private final long[] sets;
    private final long layout;

    Resources(Lavapipe gpu, List<Shader> declarations, Device source, Function<Image, DeviceImage> copier) {
        this.gpu = gpu;
        this.source = source;
        this.copier = copier;
        TreeMap<Integer, Map<Integer, Variable>> bySet = new TreeMap<>(Map.of(0, new TreeMap<>()));
        for (Variable variable : declarations.stream()
                .flatMap(stage -> stage.variables().stream())
                .toList()) {
            if (variable.placement() instanceof Placement.Descriptor place) {
                bySet.computeIfAbsent(place.set(), set -> new TreeMap<>()).putIfAbsent(place.binding(), variable);
            }
        }
        sets = new long[bySet.lastKey() + 1];
        long[] layouts = new long[sets.length];
        for (int set = 0; set < sets.length; set++) {
            List<Variable> variables =
                    List.copyOf(bySet.getOrDefault(set, Map.of()).values());
            layouts[set] = setLayout(variables);
            sets[set] = allocate(variables, layouts[set]);
        }
        layout = gpu.create(
                (stack, out) -> {
                    VkPipelineLayoutCreateInfo info = VkPipelineLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pSetLayouts(stack.longs(layouts))
                            .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                                    .stageFlags(VK10.VK_SHADER_STAGE_ALL)
                                    .size(PUSH_CONSTANT_BYTES));
                    return VK10.vkCreatePipelineLayout(gpu.device(), info, null, out);
                },
                handle -> VK10.vkDestroyPipelineLayout(gpu.device(), handle, null));
    }

    long layout() {
        return layout;
    }

    /** Returns what a buffer holds now. */
    byte[] contents(Binding binding) {
        byte[] bytes = new byte[buffers.get(binding).capacity()];
        buffers.get(binding).get(0, bytes);
        return bytes;
    }

    void bind(MemoryStack stack, VkCommandBuffer commands, int bindPoint) {
        VK10.vkCmdBindDescriptorSets(commands, bindPoint, layout, 0, stack.longs(sets), null);
        ByteBuffer constants = stack.bytes(Arrays.copyOf(source.pushConstants().bytes(), PUSH_CONSTANT_BYTES));
        VK10.vkCmdPushConstants(commands, layout, VK10.VK_SHADER_STAGE_ALL, 0, constants);
    }

    private long setLayout(List<Variable> variables) {
        return gpu.create(
                (stack, out) -> {
                    VkDescriptorSetLayoutBinding.Buffer bindings =
                            VkDescriptorSetLayoutBinding.calloc(variables.size(), stack);
                    variables.forEach(variable -> bindings.get()
                            .binding(place(variable).binding())
                            .descriptorType(DescriptorKind.of(variable).ordinal())
                            .descriptorCount(place(variable).count())
                            .stageFlags(VK10.VK_SHADER_STAGE_ALL));
                    VkDescriptorSetLayoutCreateInfo info = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                            .sType$Default()
                            .pBindings(bindings.rewind());
                    return VK10.vkCreateDescriptorSetLayout(gpu.device(), info, null, out);
                },
                handle -> VK10.vkDestroyDescriptorSetLayout(gpu.device(), handle, null));
    }

    private long allocate(List<Variable> variables, long setLayout) {
        long pool = gpu.create(
                (stack, out) -> {
                    VkDescriptorPoolSize.Buffer sizes = VkDescriptorPoolSize.calloc(variables.size(), stack);
                    variables.forEach(variable -> sizes.get()
                            .set(
                                    DescriptorKind.of(variable).ordinal(),
                                    place(variable).count()));
                    VkDescriptorPoolCreateInfo info = VkDescriptorPoolCreateInfo.calloc(stack)
                            .sType$Default()
                            .maxSets(1)
                            .pPoolSizes(sizes.rewind());
                    return VK10.vkCreateDescriptorPool(gpu.device(), info, null, out);
                },
                handle -> VK10.vkDestroyDescriptorPool(gpu.device(), handle, null));
        long set = gpu.create(
                (stack, out) -> VK10.vkAllocateDescriptorSets(
                        gpu.device(),
                        VkDescriptorSetAllocateInfo.calloc(stack)
                                .sType$Default()
                                .descriptorPool(pool)
                                .pSetLayouts(stack.longs(setLayout)),
                        out),
                freedWithThePool -> {});
        for (Variable variable : variables) {
            for (int element = 0; element < place(variable).count(); element++) {
                write(set, variable, Binding.of(variable, element));
            }
        }
        return set;
    }

    private void write(long set, Variable variable, Binding binding) {
        try (MemoryStack stack = stackPush()) {
            VkWriteDescriptorSet.Buffer write = VkWriteDescriptorSet.calloc(1, stack)
                    .sType$Default()
                    .dstSet(set)
                    .dstBinding(binding.binding())
                    .dstArrayElement(binding.element())
                    .descriptorType(DescriptorKind.of(variable).ordinal())
                    .descriptorCount(1);
            if (!(variable.type() instanceof Type.Image type)) {
                write.pBufferInfo(VkDescriptorBufferInfo.calloc(1, stack)
                        .buffer(buffer(binding))
                        .range(VK10.VK_WHOLE_SIZE));
            } else if (type.dimension() == Type.Dimension.BUFFER) {
                write.pTexelBufferView(stack.longs(texelView(source.images().get(binding))));
            } else {
                write.pImageInfo(VkDescriptorImageInfo.calloc(1, stack)
                        .imageView(
                                type.usage() == Type.Usage.SAMPLER
                                        ? 0
                                        : copier.apply(source.images().get(binding))
                                                .view())
                        .imageLayout(VK10.VK_IMAGE_LAYOUT_GENERAL)
                        .sampler(sampler(source.samplers().get(binding), type.shadow())));
            }
            VK10.vkUpdateDescriptorSets(gpu.device(), write, null);
        }
    }

    private long buffer(Binding binding) {
        byte[] bytes = source.buffers().get(binding).bytes();
        Lavapipe.HostBuffer buffer = gpu.buffer(
                bytes.length, VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        buffers.put(binding, buffer.bytes().put(bytes));
        return buffer.handle();
    }

    private long texelView(Image texels) {
        long buffer = DeviceImage.stage(gpu, texels, 0, VK10.VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT)
                .handle();
        return gpu.create(
                (stack, out) -> {
                    VkBufferViewCreateInfo info = VkBufferViewCreateInfo.calloc(stack)
                            .sType$Default()
                            .buffer(buffer)
                            .format(DeviceImage.format(texels))
                            .range(VK10.VK_WHOLE_SIZE);
                    return VK10.vkCreateBufferView(gpu.device(), info, null, out);
                },
                handle -> VK10.vkDestroyBufferView(gpu.device(), handle, null));
    }

    /** The border is always transparent black. */
    private long sampler(Sampler sampler, boolean compares) {
        return gpu.create(
                (stack, out) -> {
                    VkSamplerCreateInfo info = VkSamplerCreateInfo.calloc(stack)
                            .sType$Default()
                            .magFilter(sampler.magnification().ordinal())
                            .minFilter(sampler.minification().ordinal())
                            .mipmapMode(sampler.mipmap().ordinal())
                            .addressModeU(sampler.wrap().ordinal())
                            .addressModeV(sampler.wrap().ordinal())
                            .addressModeW(sampler.wrap().ordinal())
                            .mipLodBias(sampler.bias())
                            .maxLod(sampler.maximumLevel())
                            .compareEnable(compares)
                            .compareOp(sampler.comparison().ordinal());
                    return VK10.vkCreateSampler(gpu.device(), info, null, out);
                },
                handle -> VK10.vkDestroySampler(gpu.device(), handle, null));
    }

    private static Placement.Descriptor place(Variable variable) {
        return (Placement.Descriptor) variable.placement();
    }
}
