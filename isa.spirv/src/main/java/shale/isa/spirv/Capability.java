package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The capabilities that Shale supports, each with the extension that it needs before a minor version of SPIR-V. */
public enum Capability implements Numbered {
    Matrix(0),
    Shader(1),
    Geometry(2),
    Float16(9),
    Float64(10),
    Int64(11),
    Int64Atomics(12),
    Int16(22),
    ImageGatherExtended(25),
    StorageImageMultisample(27),
    UniformBufferArrayDynamicIndexing(28),
    SampledImageArrayDynamicIndexing(29),
    StorageBufferArrayDynamicIndexing(30),
    StorageImageArrayDynamicIndexing(31),
    ClipDistance(32),
    CullDistance(33),
    ImageCubeArray(34),
    SampleRateShading(35),
    Int8(39),
    InputAttachment(40),
    Sampled1D(43),
    Image1D(44),
    SampledCubeArray(45),
    SampledBuffer(46),
    ImageBuffer(47),
    ImageMSArray(48),
    StorageImageExtendedFormats(49),
    ImageQuery(50),
    DerivativeControl(51),
    InterpolationFunction(52),
    StorageImageReadWithoutFormat(55),
    StorageImageWriteWithoutFormat(56),
    MultiViewport(57),
    GroupNonUniform(61),
    GroupNonUniformVote(62),
    GroupNonUniformArithmetic(63),
    GroupNonUniformBallot(64),
    GroupNonUniformShuffle(65),
    GroupNonUniformShuffleRelative(66),
    GroupNonUniformClustered(67),
    GroupNonUniformQuad(68),
    ShaderLayer(69),
    ShaderViewportIndex(70),
    DrawParameters(4427, "SPV_KHR_shader_draw_parameters", 3),
    StorageBuffer16BitAccess(4433, "SPV_KHR_16bit_storage", 3),
    UniformAndStorageBuffer16BitAccess(4434, "SPV_KHR_16bit_storage", 3),
    StoragePushConstant16(4435, "SPV_KHR_16bit_storage", 3),
    StorageInputOutput16(4436, "SPV_KHR_16bit_storage", 3),
    MultiView(4439, "SPV_KHR_multiview", 3),
    StorageBuffer8BitAccess(4448, "SPV_KHR_8bit_storage", 5),
    UniformAndStorageBuffer8BitAccess(4449, "SPV_KHR_8bit_storage", 5),
    StoragePushConstant8(4450, "SPV_KHR_8bit_storage", 5),
    DenormPreserve(4464, "SPV_KHR_float_controls", 4),
    SignedZeroInfNanPreserve(4466, "SPV_KHR_float_controls", 4),
    RoundingModeRTE(4467, "SPV_KHR_float_controls", 4),
    RoundingModeRTZ(4468, "SPV_KHR_float_controls", 4),
    StencilExportEXT(5013, "SPV_EXT_shader_stencil_export", Integer.MAX_VALUE),
    ShaderClockKHR(5055, "SPV_KHR_shader_clock", Integer.MAX_VALUE),
    ShaderViewportIndexLayerEXT(5254, "SPV_EXT_shader_viewport_index_layer", Integer.MAX_VALUE),
    ShaderNonUniform(5301, "SPV_EXT_descriptor_indexing", 5),
    RuntimeDescriptorArray(5302, "SPV_EXT_descriptor_indexing", 5),
    InputAttachmentArrayDynamicIndexing(5303, "SPV_EXT_descriptor_indexing", 5),
    UniformTexelBufferArrayDynamicIndexing(5304, "SPV_EXT_descriptor_indexing", 5),
    StorageTexelBufferArrayDynamicIndexing(5305, "SPV_EXT_descriptor_indexing", 5),
    UniformBufferArrayNonUniformIndexing(5306, "SPV_EXT_descriptor_indexing", 5),
    SampledImageArrayNonUniformIndexing(5307, "SPV_EXT_descriptor_indexing", 5),
    StorageBufferArrayNonUniformIndexing(5308, "SPV_EXT_descriptor_indexing", 5),
    StorageImageArrayNonUniformIndexing(5309, "SPV_EXT_descriptor_indexing", 5),
    InputAttachmentArrayNonUniformIndexing(5310, "SPV_EXT_descriptor_indexing", 5),
    UniformTexelBufferArrayNonUniformIndexing(5311, "SPV_EXT_descriptor_indexing", 5),
    StorageTexelBufferArrayNonUniformIndexing(5312, "SPV_EXT_descriptor_indexing", 5),
    PhysicalStorageBufferAddresses(5347, "SPV_KHR_physical_storage_buffer", 5),
    DemoteToHelperInvocation(5379, "SPV_EXT_demote_to_helper_invocation", 6),
    IntegerFunctions2INTEL(5584, "SPV_INTEL_shader_integer_functions2", Integer.MAX_VALUE),
    AtomicFloat32AddEXT(6033, "SPV_EXT_shader_atomic_float_add", Integer.MAX_VALUE),
    AtomicFloat64AddEXT(6034, "SPV_EXT_shader_atomic_float_add", Integer.MAX_VALUE);

    private static final Map<Integer, Capability> BY_NUMBER = Numbered.index(values());

    private final int number;
    private final String extension;
    private final int coreVersion;

    Capability(int number) {
        this(number, "", 0);
    }

    Capability(int number, String extension, int coreVersion) {
        this.number = number;
        this.extension = extension;
        this.coreVersion = coreVersion;
    }

    public @Nullable String extensionAt(int minorVersion) {
        return minorVersion < coreVersion ? extension : null;
    }

    public static @Nullable Capability of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }
}
