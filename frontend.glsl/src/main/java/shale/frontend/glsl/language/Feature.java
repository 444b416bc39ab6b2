package shale.frontend.glsl.language;

import java.util.List;
import shale.frontend.glsl.type.Scalar;

/**
 * A part of the language that not every dialect has: the desktop version and the ES version that brought it (0 for
 * none), and the extensions that give it earlier.
 */
public enum Feature {
    ALWAYS(110, 100),
    DESKTOP(110, 0),
    AFTER_110(120, 100),
    GLSL_120(120, 300),
    GLSL_130(130, 300),
    DESKTOP_130(130, 0),
    GLSL_140(140, 300),
    GLSL_150(150, 300),
    GLSL_460(460, 0),

    /** The fixed-function state and inputs. This and the next three depend on the profile: see {@link Dialect}. */
    COMPATIBILITY(0, 0),
    /** {@code texture2D} and its kin, {@code gl_FragColor} and {@code gl_FragData}. */
    LEGACY(0, 0),
    VULKAN(0, 0),
    OPENGL(0, 0),

    PRECISION(130, 100),
    IMPLICIT_CONVERSIONS(120, 0, Extension.EXT_shader_implicit_conversions),
    RANKED_CONVERSIONS(
            400,
            0,
            Extension.ARB_gpu_shader5,
            Extension.MESA_shader_integer_functions,
            Extension.EXT_shader_implicit_conversions),
    ARRAYS_OF_ARRAYS(430, 310, Extension.ARB_arrays_of_arrays),
    PACK_420(420, 0, Extension.ARB_shading_language_420pack),
    ANY_QUALIFIER_ORDER(420, 310, Extension.ARB_shading_language_420pack),
    VECTOR_LENGTH(420, 300, Extension.ARB_shading_language_420pack),
    ENHANCED_LAYOUTS(440, 0, Extension.ARB_enhanced_layouts),
    MEMBER_LOCATIONS(440, 320, Extension.ARB_enhanced_layouts, Extension.EXT_shader_io_blocks),
    LAYOUT(
            140,
            300,
            Extension.ARB_explicit_attrib_location,
            Extension.ARB_uniform_buffer_object,
            Extension.ARB_fragment_coord_conventions,
            Extension.ARB_separate_shader_objects,
            Extension.ARB_explicit_uniform_location,
            Extension.ARB_shading_language_420pack,
            Extension.ARB_compute_shader,
            Extension.ARB_conservative_depth,
            Extension.ARB_shader_image_load_store,
            Extension.ARB_shader_storage_buffer_object,
            Extension.EXT_separate_shader_objects),
    IN_OUT(130, 300, Extension.ARB_explicit_attrib_location, Extension.ARB_separate_shader_objects),
    ATTRIBUTE_LOCATIONS(330, 300, Extension.ARB_explicit_attrib_location),
    VARYING_LOCATIONS(410, 310, Extension.ARB_separate_shader_objects, Extension.EXT_separate_shader_objects),
    UNIFORM_LOCATIONS(430, 310, Extension.ARB_explicit_uniform_location),
    BINDINGS(
            420,
            310,
            Extension.ARB_shading_language_420pack,
            Extension.ARB_shader_atomic_counters,
            Extension.ARB_shader_storage_buffer_object),
    UNIFORM_BLOCKS(140, 300, Extension.ARB_uniform_buffer_object, Extension.ARB_shader_storage_buffer_object),
    INTERFACE_BLOCKS(150, 320, Extension.EXT_shader_io_blocks),
    STORAGE_BLOCKS(430, 310, Extension.ARB_shader_storage_buffer_object),
    FRAGMENT_ORIGIN(150, 0, Extension.ARB_fragment_coord_conventions),
    CONSERVATIVE_DEPTH(420, 0, Extension.ARB_conservative_depth),
    COMPUTE(430, 310, Extension.ARB_compute_shader),
    ATOMICS(430, 310, Extension.ARB_compute_shader, Extension.ARB_shader_storage_buffer_object),
    ATOMIC_COUNTERS(420, 310, Extension.ARB_shader_atomic_counters),
    FLOAT_ATOMICS(0, 0, Extension.EXT_shader_atomic_float, Extension.NV_shader_atomic_float),
    WIDE_ATOMICS(0, 0, Extension.EXT_shader_atomic_int64),
    MEMORY_QUALIFIERS(
            420,
            310,
            Extension.ARB_shader_image_load_store,
            Extension.ARB_shader_storage_buffer_object,
            Extension.ARB_compute_shader),
    GPU_SHADER5(400, 320, Extension.ARB_gpu_shader5, Extension.EXT_gpu_shader5),
    SAMPLE_INTERPOLATION(400, 320, Extension.ARB_gpu_shader5, Extension.OES_shader_multisample_interpolation),
    SAMPLE_VARIABLES(400, 320, Extension.ARB_sample_shading, Extension.ARB_gpu_shader5, Extension.OES_sample_variables),
    SUBROUTINES(400, 0),

    DOUBLES(
            400,
            0,
            Extension.ARB_gpu_shader_fp64,
            Extension.EXT_shader_explicit_arithmetic_types_float64,
            Extension.EXT_shader_explicit_arithmetic_types),
    DOUBLE_ATTRIBUTES(410, 0, Extension.ARB_vertex_attrib_64bit),
    INT64(
            0,
            0,
            Extension.EXT_shader_explicit_arithmetic_types_int64,
            Extension.ARB_gpu_shader_int64,
            Extension.EXT_shader_explicit_arithmetic_types),
    INT16(
            0,
            0,
            Extension.EXT_shader_explicit_arithmetic_types_int16,
            Extension.EXT_shader_16bit_storage,
            Extension.AMD_gpu_shader_int16,
            Extension.EXT_shader_explicit_arithmetic_types),
    INT8(
            0,
            0,
            Extension.EXT_shader_explicit_arithmetic_types_int8,
            Extension.EXT_shader_8bit_storage,
            Extension.EXT_shader_explicit_arithmetic_types),
    HALVES(
            0,
            0,
            Extension.EXT_shader_explicit_arithmetic_types_float16,
            Extension.EXT_shader_16bit_storage,
            Extension.AMD_gpu_shader_half_float,
            Extension.EXT_shader_explicit_arithmetic_types),
    /** The names {@code int32_t} and {@code float32_t}, and the functions that repack integers. */
    SIZED_TYPES(
            0,
            0,
            Extension.EXT_shader_explicit_arithmetic_types,
            Extension.EXT_shader_explicit_arithmetic_types_int32,
            Extension.EXT_shader_explicit_arithmetic_types_float32,
            Extension.EXT_shader_explicit_arithmetic_types_float64,
            Extension.EXT_shader_explicit_arithmetic_types_int64,
            Extension.EXT_shader_explicit_arithmetic_types_int16,
            Extension.EXT_shader_explicit_arithmetic_types_int8,
            Extension.EXT_shader_explicit_arithmetic_types_float16),

    BIT_ENCODING(330, 300, Extension.ARB_shader_bit_encoding, Extension.ARB_gpu_shader5),
    INTEGER_FUNCTIONS(400, 310, Extension.ARB_gpu_shader5, Extension.MESA_shader_integer_functions),
    INTEGER_FUNCTIONS2(0, 0, Extension.INTEL_shader_integer_functions2),
    INTEGER_MIX(450, 310, Extension.EXT_shader_integer_mix),
    PACK_UNORM_2X16(400, 300, Extension.ARB_shading_language_packing, Extension.ARB_gpu_shader5),
    PACK_2X16(420, 300, Extension.ARB_shading_language_packing),
    PACK_4X8(400, 310, Extension.ARB_shading_language_packing, Extension.ARB_gpu_shader5),
    TRINARY(0, 0, Extension.AMD_shader_trinary_minmax),
    GCN(0, 0, Extension.AMD_gcn_shader),
    DERIVATIVES(110, 300, Extension.OES_standard_derivatives),
    DERIVATIVE_CONTROL(450, 0, Extension.ARB_derivative_control),
    GROUP_VOTE(0, 0, Extension.ARB_shader_group_vote),

    TEXTURE_3D(110, 300, Extension.OES_texture_3D),
    SHADOW_SAMPLERS(110, 300),
    TEXTURE_ARRAYS(130, 300, Extension.EXT_texture_array),
    LEGACY_TEXTURE_ARRAYS(0, 0, Extension.EXT_texture_array),
    RECTANGLES(140, 0, Extension.ARB_texture_rectangle),
    TEXTURE_BUFFERS(140, 320, Extension.EXT_texture_buffer),
    MULTISAMPLE(150, 310, Extension.ARB_texture_multisample),
    MULTISAMPLE_ARRAYS(150, 320, Extension.ARB_texture_multisample, Extension.OES_texture_storage_multisample_2d_array),
    CUBE_ARRAYS(400, 320, Extension.ARB_texture_cube_map_array, Extension.EXT_texture_cube_map_array),
    TEXTURE_LOD(130, 300, Extension.ARB_shader_texture_lod),
    ARB_TEXTURE_LOD(0, 0, Extension.ARB_shader_texture_lod),
    EXT_TEXTURE_LOD(0, 0, Extension.EXT_shader_texture_lod),
    GATHER(400, 310, Extension.ARB_texture_gather, Extension.ARB_gpu_shader5),
    GATHER_COMPONENT(400, 310, Extension.ARB_gpu_shader5),
    QUERY_LOD(400, 0, Extension.ARB_texture_query_lod),
    QUERY_LEVELS(430, 0, Extension.ARB_texture_query_levels),
    QUERY_SAMPLES(450, 0, Extension.ARB_shader_texture_image_samples),
    SAMPLERLESS(0, 0, Extension.EXT_samplerless_texture_functions),
    IMAGES(420, 310, Extension.ARB_shader_image_load_store),
    IMAGE_SIZE(430, 310, Extension.ARB_shader_image_size),
    IMAGE_ATOMICS(420, 320, Extension.ARB_shader_image_load_store, Extension.OES_shader_image_atomic),
    FLOAT_IMAGE_EXCHANGE(
            450,
            320,
            Extension.OES_shader_image_atomic,
            Extension.EXT_shader_atomic_float,
            Extension.NV_shader_atomic_float),
    UNFORMATTED_IMAGES(0, 0, Extension.EXT_shader_image_load_formatted),

    INSTANCE_ID(140, 300, Extension.ARB_draw_instanced),
    DRAW_PARAMETERS(0, 0, Extension.ARB_shader_draw_parameters),
    CULL_DISTANCE(450, 0, Extension.ARB_cull_distance),
    PRIMITIVE_ID(150, 320),
    FRAGMENT_LAYER(430, 320),
    VERTEX_LAYER(0, 0, Extension.ARB_shader_viewport_layer_array),
    HELPER_INVOCATION(450, 310),
    FRAGMENT_DEPTH(110, 300),
    EXT_FRAGMENT_DEPTH(0, 0, Extension.EXT_frag_depth),
    MULTIVIEW(0, 0, Extension.EXT_multiview),

    BUFFER_REFERENCES(0, 0, Extension.EXT_buffer_reference),
    REFERENCE_ARITHMETIC(0, 0, Extension.EXT_buffer_reference2),
    SCALAR_LAYOUT(0, 0, Extension.EXT_scalar_block_layout),
    NONUNIFORM(0, 0, Extension.EXT_nonuniform_qualifier),
    DEMOTE(0, 0, Extension.EXT_demote_to_helper_invocation),
    TERMINATE(0, 0, Extension.EXT_terminate_invocation),
    ATTRIBUTES(0, 0, Extension.EXT_control_flow_attributes),
    LINE_NAMES(0, 0, Extension.GOOGLE_cpp_style_line_directive, Extension.ARB_shading_language_include),
    SUBGROUP_BASIC(0, 0, Extension.KHR_shader_subgroup_basic),
    SUBGROUP_VOTE(0, 0, Extension.KHR_shader_subgroup_vote),
    SUBGROUP_BALLOT(0, 0, Extension.KHR_shader_subgroup_ballot),
    SUBGROUP_ARITHMETIC(0, 0, Extension.KHR_shader_subgroup_arithmetic),
    SUBGROUP_SHUFFLE(0, 0, Extension.KHR_shader_subgroup_shuffle),
    SUBGROUP_RELATIVE(0, 0, Extension.KHR_shader_subgroup_shuffle_relative),
    SUBGROUP_CLUSTERED(0, 0, Extension.KHR_shader_subgroup_clustered),
    SUBGROUP_QUAD(0, 0, Extension.KHR_shader_subgroup_quad);

    private final int desktopVersion;
    private final int esVersion;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Extension> extensions;

    Feature(int desktopVersion, int esVersion, Extension... extensions) {
        this.desktopVersion = desktopVersion;
        this.esVersion = esVersion;
        this.extensions = List.of(extensions);
    }

    /** The feature that makes components of a type exist. */
    public static Feature of(Scalar scalar) {
        return switch (scalar) {
            case BOOL, INT, FLOAT -> ALWAYS;
            case UINT -> GLSL_130;
            case INT8, UINT8 -> INT8;
            case INT16, UINT16 -> INT16;
            case INT64, UINT64 -> INT64;
            case HALF -> HALVES;
            case DOUBLE -> DOUBLES;
        };
    }

    /** The first version that has it, or 0. */
    int version(boolean es) {
        return es ? esVersion : desktopVersion;
    }

    List<Extension> extensions() {
        return extensions;
    }
}
