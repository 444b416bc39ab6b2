package shale.itest.vulkan;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;
import org.lwjgl.vulkan.VkViewport;
import shale.ir.api.Variable;
import shale.launcher.run.Scalars;
import shale.sim.core.Vertex;
import shale.sim.core.image.Image;
import shale.sim.core.raster.Topology;

/** One draw of a SPIR-V pair. Each location of the attributes is four 32-bit components in one vertex buffer. */
record Draw(
        byte[] vertexModule,
        byte[] fragmentModule,
        Topology topology,
        List<Variable> attributes,
        List<Vertex> vertices,
        boolean clipsDepth) {
    private static final int LOCATION_BYTES = 16;
    private static final int VERTEX_BYTES = 32 * LOCATION_BYTES;

    /** Clears the targets to zeros and draws to all of their pixels. */
    void to(Lavapipe gpu, Resources resources, List<DeviceImage> targets) {
        long pipeline = gpu.create(
                (stack, out) -> VK10.vkCreateGraphicsPipelines(
                        gpu.device(), 0, pipeline(gpu, stack, targets).layout(resources.layout()), null, out),
                handle -> VK10.vkDestroyPipeline(gpu.device(), handle, null));
        Lavapipe.HostBuffer data = gpu.buffer(vertices.size() * VERTEX_BYTES, VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        for (Vertex vertex : vertices) {
            for (int slot = 0; slot < VERTEX_BYTES / Integer.BYTES; slot++) {
                data.bytes().putInt(vertex.attributes().get(slot));
            }
        }
        gpu.submit((stack, commands) -> {
            VK13.vkCmdBeginRendering(commands, rendering(stack, targets));
            VK10.vkCmdBindPipeline(commands, VK10.VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            VK10.vkCmdBindVertexBuffers(commands, 0, stack.longs(data.handle()), stack.longs(0));
            resources.bind(stack, commands, VK10.VK_PIPELINE_BIND_POINT_GRAPHICS);
            VK10.vkCmdDraw(commands, vertices.size(), 1, 0, 0);
            VK13.vkCmdEndRendering(commands);
        });
    }

    private static VkRenderingInfo rendering(MemoryStack stack, List<DeviceImage> targets) {
        VkRenderingAttachmentInfo.Buffer attachments = VkRenderingAttachmentInfo.calloc(targets.size(), stack);
        targets.forEach(target -> attachments
                .get()
                .sType$Default()
                .imageView(target.view())
                .imageLayout(VK10.VK_IMAGE_LAYOUT_GENERAL)
                .loadOp(VK10.VK_ATTACHMENT_LOAD_OP_CLEAR));
        Image first = targets.get(0).model();
        return VkRenderingInfo.calloc(stack)
                .sType$Default()
                .renderArea(area -> area.extent().set(first.width(0), first.height(0)))
                .layerCount(1)
                .pColorAttachments(attachments.rewind());
    }

    private VkGraphicsPipelineCreateInfo.Buffer pipeline(Lavapipe gpu, MemoryStack stack, List<DeviceImage> targets) {
        VkPipelineShaderStageCreateInfo.Buffer stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
        stages.get(0).stage(VK10.VK_SHADER_STAGE_VERTEX_BIT).module(gpu.module(vertexModule));
        stages.get(1).stage(VK10.VK_SHADER_STAGE_FRAGMENT_BIT).module(gpu.module(fragmentModule));
        stages.forEach(stage -> stage.sType$Default().pName(stack.UTF8("main")));
        VkPipelineColorBlendAttachmentState.Buffer masks =
                VkPipelineColorBlendAttachmentState.calloc(targets.size(), stack);
        masks.forEach(mask -> mask.colorWriteMask(0xf));
        int[] formats = targets.stream()
                .map(DeviceImage::model)
                .mapToInt(DeviceImage::format)
                .toArray();
        Image first = targets.get(0).model();
        return VkGraphicsPipelineCreateInfo.calloc(1, stack)
                .sType$Default()
                .pNext(VkPipelineRenderingCreateInfo.calloc(stack)
                        .sType$Default()
                        .colorAttachmentCount(formats.length)
                        .pColorAttachmentFormats(stack.ints(formats)))
                .pStages(stages)
                .pVertexInputState(vertexInput(stack))
                .pInputAssemblyState(VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .topology(topologyNumber()))
                .pViewportState(viewport(stack, first))
                .pRasterizationState(VkPipelineRasterizationStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .lineWidth(1)
                        .depthClampEnable(!clipsDepth))
                .pMultisampleState(VkPipelineMultisampleStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .rasterizationSamples(first.samples()))
                .pColorBlendState(VkPipelineColorBlendStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pAttachments(masks));
    }

    private VkPipelineVertexInputStateCreateInfo vertexInput(MemoryStack stack) {
        Map<Integer, Integer> formats = new TreeMap<>();
        attributes.stream()
                .flatMap(attribute -> Scalars.inSlots(attribute).stream())
                .forEach(field -> formats.put(
                        field.offset() / 4,
                        field.base().isInteger()
                                ? VK10.VK_FORMAT_R32G32B32A32_SINT
                                : VK10.VK_FORMAT_R32G32B32A32_SFLOAT));
        VkVertexInputAttributeDescription.Buffer locations =
                VkVertexInputAttributeDescription.calloc(formats.size(), stack);
        formats.forEach((location, format) -> locations.get().set(location, 0, format, location * LOCATION_BYTES));
        return VkPipelineVertexInputStateCreateInfo.calloc(stack)
                .sType$Default()
                .pVertexBindingDescriptions(
                        VkVertexInputBindingDescription.calloc(1, stack).stride(VERTEX_BYTES))
                .pVertexAttributeDescriptions(locations.rewind());
    }

    private int topologyNumber() {
        return switch (topology) {
            case POINTS -> VK10.VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
            case TRIANGLES -> VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            case TRIANGLE_STRIP -> VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
            case TRIANGLE_FAN -> VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN;
        };
    }

    private static VkPipelineViewportStateCreateInfo viewport(MemoryStack stack, Image target) {
        return VkPipelineViewportStateCreateInfo.calloc(stack)
                .sType$Default()
                .pViewports(VkViewport.calloc(1, stack)
                        .width(target.width(0))
                        .height(target.height(0))
                        .maxDepth(1))
                .pScissors(VkRect2D.calloc(1, stack).extent(extent -> extent.set(target.width(0), target.height(0))));
    }
}
