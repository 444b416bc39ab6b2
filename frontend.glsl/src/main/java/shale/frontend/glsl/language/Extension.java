package shale.frontend.glsl.language;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The extensions that a shader may enable, named as in source without the {@code GL_}. */
public enum Extension {
    AMD_gcn_shader(Profiles.DESKTOP),
    AMD_gpu_shader_half_float(Profiles.DESKTOP),
    AMD_gpu_shader_int16(Profiles.DESKTOP),
    AMD_shader_trinary_minmax(Profiles.DESKTOP),
    ARB_arrays_of_arrays(Profiles.DESKTOP),
    ARB_compute_shader(Profiles.DESKTOP),
    ARB_conservative_depth(Profiles.DESKTOP),
    ARB_cull_distance(Profiles.DESKTOP),
    ARB_derivative_control(Profiles.DESKTOP),
    ARB_draw_buffers(Profiles.DESKTOP),
    ARB_draw_instanced(Profiles.DESKTOP),
    ARB_enhanced_layouts(Profiles.DESKTOP),
    ARB_explicit_attrib_location(Profiles.DESKTOP),
    ARB_explicit_uniform_location(Profiles.DESKTOP),
    ARB_fragment_coord_conventions(Profiles.DESKTOP),
    ARB_gpu_shader5(Profiles.DESKTOP),
    ARB_gpu_shader_fp64(Profiles.DESKTOP),
    ARB_gpu_shader_int64(Profiles.DESKTOP),
    ARB_sample_shading(Profiles.DESKTOP),
    ARB_separate_shader_objects(Profiles.DESKTOP),
    ARB_shader_atomic_counters(Profiles.DESKTOP),
    ARB_shader_bit_encoding(Profiles.DESKTOP),
    ARB_shader_draw_parameters(Profiles.DESKTOP),
    ARB_shader_group_vote(Profiles.DESKTOP),
    ARB_shader_image_load_store(Profiles.DESKTOP),
    ARB_shader_image_size(Profiles.DESKTOP),
    ARB_shader_precision(Profiles.DESKTOP),
    ARB_shader_storage_buffer_object(Profiles.DESKTOP),
    ARB_shader_texture_image_samples(Profiles.DESKTOP),
    ARB_shader_texture_lod(Profiles.DESKTOP),
    ARB_shader_viewport_layer_array(Profiles.DESKTOP),
    ARB_shading_language_420pack(Profiles.DESKTOP),
    ARB_shading_language_include(Profiles.DESKTOP),
    ARB_shading_language_packing(Profiles.DESKTOP),
    ARB_texture_cube_map_array(Profiles.DESKTOP),
    ARB_texture_gather(Profiles.DESKTOP),
    ARB_texture_multisample(Profiles.DESKTOP),
    ARB_texture_query_levels(Profiles.DESKTOP),
    ARB_texture_query_lod(Profiles.DESKTOP),
    ARB_texture_rectangle(Profiles.DESKTOP),
    ARB_uniform_buffer_object(Profiles.DESKTOP),
    ARB_vertex_attrib_64bit(Profiles.DESKTOP),
    EXT_buffer_reference(Profiles.BOTH),
    EXT_buffer_reference2(Profiles.BOTH),
    EXT_buffer_reference_uvec2(Profiles.BOTH),
    EXT_control_flow_attributes(Profiles.BOTH),
    EXT_demote_to_helper_invocation(Profiles.BOTH),
    EXT_draw_buffers(Profiles.ES),
    EXT_frag_depth(Profiles.ES),
    EXT_gpu_shader5(Profiles.ES),
    EXT_multiview(Profiles.BOTH),
    EXT_nonuniform_qualifier(Profiles.BOTH),
    EXT_samplerless_texture_functions(Profiles.BOTH),
    EXT_scalar_block_layout(Profiles.BOTH),
    EXT_separate_shader_objects(Profiles.ES),
    EXT_shader_16bit_storage(Profiles.BOTH),
    EXT_shader_8bit_storage(Profiles.BOTH),
    EXT_shader_atomic_float(Profiles.BOTH),
    EXT_shader_atomic_int64(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_float16(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_float32(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_float64(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_int16(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_int32(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_int64(Profiles.BOTH),
    EXT_shader_explicit_arithmetic_types_int8(Profiles.BOTH),
    EXT_shader_image_load_formatted(Profiles.BOTH),
    EXT_shader_implicit_conversions(Profiles.ES),
    EXT_shader_integer_mix(Profiles.BOTH),
    EXT_shader_io_blocks(Profiles.ES),
    EXT_shader_subgroup_extended_types_float16(Profiles.BOTH),
    EXT_shader_subgroup_extended_types_int16(Profiles.BOTH),
    EXT_shader_subgroup_extended_types_int64(Profiles.BOTH),
    EXT_shader_subgroup_extended_types_int8(Profiles.BOTH),
    EXT_shader_texture_lod(Profiles.ES),
    EXT_terminate_invocation(Profiles.BOTH),
    EXT_texture_array(Profiles.DESKTOP),
    EXT_texture_buffer(Profiles.ES),
    EXT_texture_cube_map_array(Profiles.ES),
    GOOGLE_cpp_style_line_directive(Profiles.BOTH),
    GOOGLE_include_directive(Profiles.BOTH),
    INTEL_shader_integer_functions2(Profiles.BOTH),
    KHR_shader_subgroup_arithmetic(Profiles.BOTH),
    KHR_shader_subgroup_ballot(Profiles.BOTH),
    KHR_shader_subgroup_basic(Profiles.BOTH),
    KHR_shader_subgroup_clustered(Profiles.BOTH),
    KHR_shader_subgroup_quad(Profiles.BOTH),
    KHR_shader_subgroup_shuffle(Profiles.BOTH),
    KHR_shader_subgroup_shuffle_relative(Profiles.BOTH),
    KHR_shader_subgroup_vote(Profiles.BOTH),
    KHR_vulkan_glsl(Profiles.BOTH),
    MESA_shader_integer_functions(Profiles.BOTH),
    NV_shader_atomic_float(Profiles.DESKTOP),
    OES_sample_variables(Profiles.ES),
    OES_shader_image_atomic(Profiles.ES),
    OES_shader_multisample_interpolation(Profiles.ES),
    OES_standard_derivatives(Profiles.ES),
    OES_texture_3D(Profiles.ES),
    OES_texture_storage_multisample_2d_array(Profiles.ES);

    private enum Profiles {
        DESKTOP,
        ES,
        BOTH
    }

    private static final Map<String, Extension> BY_NAME = byName();

    private final Profiles profiles;

    Extension(Profiles profiles) {
        this.profiles = profiles;
    }

    private static Map<String, Extension> byName() {
        Map<String, Extension> map = new HashMap<>();
        for (Extension extension : values()) {
            map.put(extension.toString(), extension);
        }
        return map;
    }

    static @Nullable Extension named(String name) {
        return BY_NAME.get(name);
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    boolean existsIn(boolean es) {
        return profiles != (es ? Profiles.DESKTOP : Profiles.ES);
    }

    /** The extension that enabling this one enables too. */
    @Nullable
    Extension implied() {
        return switch (this) {
            case EXT_buffer_reference2, EXT_buffer_reference_uvec2 -> EXT_buffer_reference;
            case GOOGLE_include_directive -> GOOGLE_cpp_style_line_directive;
            default -> name().startsWith("KHR_shader_subgroup") ? KHR_shader_subgroup_basic : null;
        };
    }

    @Override
    public String toString() {
        return "GL_".concat(name());
    }
}
