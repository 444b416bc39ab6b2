package shale.ir.api.service;

import java.util.List;
import java.util.Map;
import shale.ir.api.DescriptorKind;

/**
 * What an application fixes when it creates a pipeline, beyond the shaders.
 *
 * @param specialization values of specialization constants by id, as the user wrote them
 * @param vertexFormats Vulkan format names without their prefix, by location; by default 32 bits a component
 * @param colourFormats likewise for colour targets
 * @param bindings the descriptor set layouts, or empty to derive them from the shaders
 * @param robustAccess whether accesses outside a buffer must be harmless
 */
public record PipelineState(
        Map<Integer, String> specialization,
        Map<Integer, String> vertexFormats,
        Map<Integer, String> colourFormats,
        List<Binding> bindings,
        boolean robustAccess) {
    public static final PipelineState DEFAULT = new PipelineState(Map.of(), Map.of(), Map.of(), List.of(), false);

    /** One binding of a descriptor set layout. */
    public record Binding(int set, int binding, DescriptorKind kind, int count) {}

    public PipelineState {
        specialization = Map.copyOf(specialization);
        vertexFormats = Map.copyOf(vertexFormats);
        colourFormats = Map.copyOf(colourFormats);
        bindings = List.copyOf(bindings);
    }
}
