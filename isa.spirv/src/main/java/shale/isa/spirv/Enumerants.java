package shale.isa.spirv;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.AtomicOp;
import shale.ir.api.BuiltIn;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.type.Access;
import shale.ir.api.type.Type;

/** The enumerants that have a counterpart in the IR. In a list, the index is the number. */
public final class Enumerants {
    public static final Map<Stage, Integer> EXECUTION_MODELS =
            Map.of(Stage.VERTEX, 0, Stage.FRAGMENT, 4, Stage.COMPUTE, 5);

    public static final List<Type.Dimension> DIMENSIONS = List.of(
            Type.Dimension.D1,
            Type.Dimension.D2,
            Type.Dimension.D3,
            Type.Dimension.CUBE,
            Type.Dimension.RECTANGLE,
            Type.Dimension.BUFFER,
            Type.Dimension.SUBPASS);

    public static final List<String> IMAGE_FORMATS = List.of(
            (",rgba32f,rgba16f,r32f,rgba8,rgba8_snorm,rg32f,rg16f,r11f_g11f_b10f,r16f,rgba16,rgb10_a2,rg16,rg8,r16,r8,"
                            + "rgba16_snorm,rg16_snorm,rg8_snorm,r16_snorm,r8_snorm,rgba32i,rgba16i,rgba8i,r32i,rg32i,rg16i,rg8i,"
                            + "r16i,r8i,rgba32ui,rgba16ui,rgba8ui,r32ui,rgb10_a2ui,rg32ui,rg16ui,rg8ui,r16ui,r8ui")
                    .split(",", -1));

    /** The operand that each bit of an image operand mask announces. Gradients take two ids; two bits mean an offset. */
    public static final List<Role> IMAGE_OPERANDS =
            List.of(Role.BIAS, Role.LOD, Role.GRADIENT_X, Role.OFFSET, Role.OFFSET);

    public static final int CONSTANT_OFFSET = 8;
    public static final int VARIABLE_OFFSET = 16;
    public static final int CONSTANT_OFFSETS = 32;
    public static final int SAMPLE = 64;

    /** Bits of a memory access mask. */
    public static final int VOLATILE = 1;

    public static final int ALIGNED = 2;

    public static final Map<Scope, Integer> SCOPES =
            Map.of(Scope.DEVICE, 1, Scope.WORKGROUP, 2, Scope.SUBGROUP, 3, Scope.NONE, 4);

    public static final int ACQUIRE_RELEASE = 8;

    /** The bit of the memory semantics that orders each space. */
    public static final Map<Space, Integer> SEMANTICS =
            Map.of(Space.STORAGE_BUFFER, 0x40, Space.GLOBAL, 0x40, Space.SHARED, 0x100, Space.IMAGE, 0x800);

    /** The group operations, less the clustered reduction, which follows them. */
    public static final List<IntrinsicOp> GROUP_OPERATIONS =
            List.of(IntrinsicOp.REDUCE, IntrinsicOp.INCLUSIVE_SCAN, IntrinsicOp.EXCLUSIVE_SCAN);

    public static final Map<AtomicOp, Spv> ATOMICS = Map.ofEntries(
            Map.entry(AtomicOp.ADD, Spv.AtomicIAdd),
            Map.entry(AtomicOp.SIGNED_MIN, Spv.AtomicSMin),
            Map.entry(AtomicOp.SIGNED_MAX, Spv.AtomicSMax),
            Map.entry(AtomicOp.UNSIGNED_MIN, Spv.AtomicUMin),
            Map.entry(AtomicOp.UNSIGNED_MAX, Spv.AtomicUMax),
            Map.entry(AtomicOp.AND, Spv.AtomicAnd),
            Map.entry(AtomicOp.OR, Spv.AtomicOr),
            Map.entry(AtomicOp.XOR, Spv.AtomicXor),
            Map.entry(AtomicOp.FLOAT_ADD, Spv.AtomicFAddEXT),
            Map.entry(AtomicOp.EXCHANGE, Spv.AtomicExchange),
            Map.entry(AtomicOp.COMPARE_EXCHANGE, Spv.AtomicCompareExchange));

    /** The decoration for each {@link Access} flag, from the lowest bit up. */
    public static final List<Decoration> ACCESS = List.of(
            Decoration.NonWritable,
            Decoration.NonReadable,
            Decoration.Coherent,
            Decoration.Volatile,
            Decoration.Restrict);

    public static final Map<Shader.Flag, ExecutionMode> FLAGS = Map.of(
            Shader.Flag.EARLY_FRAGMENT_TESTS, ExecutionMode.EarlyFragmentTests,
            Shader.Flag.ORIGIN_LOWER_LEFT, ExecutionMode.OriginLowerLeft,
            Shader.Flag.PIXEL_CENTER_INTEGER, ExecutionMode.PixelCenterInteger,
            Shader.Flag.DEPTH_GREATER, ExecutionMode.DepthGreater,
            Shader.Flag.DEPTH_LESS, ExecutionMode.DepthLess,
            Shader.Flag.DEPTH_UNCHANGED, ExecutionMode.DepthUnchanged);

    /** The built-ins that the IR computes from others. The five subgroup masks are numbered in a row. */
    public static final int WORKGROUP_SIZE = 25;

    public static final int GLOBAL_INVOCATION_ID = 28;
    public static final int LOCAL_INVOCATION_INDEX = 29;
    public static final int FIRST_SUBGROUP_MASK = 4416;

    /** The name of AMD's extension and of its instruction set: 1 is the cube face's index, 2 its coordinates, 3 the time. */
    public static final String AMD_GCN_SET = "SPV_AMD_gcn_shader";

    private Enumerants() {}

    public static int number(BuiltIn builtIn) {
        return switch (builtIn) {
            case POSITION -> 0;
            case POINT_SIZE -> 1;
            case CLIP_DISTANCE -> 3;
            case CULL_DISTANCE -> 4;
            case PRIMITIVE_ID -> 7;
            case LAYER -> 9;
            case VIEWPORT_INDEX -> 10;
            case FRAG_COORD -> 15;
            case POINT_COORD -> 16;
            case FRONT_FACING -> 17;
            case SAMPLE_ID -> 18;
            case SAMPLE_POSITION -> 19;
            case SAMPLE_MASK -> 20;
            case FRAG_DEPTH -> 22;
            case HELPER_INVOCATION -> 23;
            case WORKGROUP_COUNT -> 24;
            case WORKGROUP_ID -> 26;
            case LOCAL_INVOCATION_ID -> 27;
            case SUBGROUP_SIZE -> 36;
            case SUBGROUP_COUNT -> 38;
            case SUBGROUP_ID -> 40;
            case SUBGROUP_INVOCATION -> 41;
            case VERTEX_INDEX -> 42;
            case INSTANCE_INDEX -> 43;
            case BASE_VERTEX -> 4424;
            case BASE_INSTANCE -> 4425;
            case DRAW_INDEX -> 4426;
            case VIEW_INDEX -> 4440;
            case FRAG_STENCIL -> 5014;
        };
    }

    /** The key of a value in one of the maps here, or null. */
    public static <K, V> @Nullable K keyOf(Map<K, V> map, V value) {
        return map.entrySet().stream()
                .filter(entry -> entry.getValue().equals(value))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }
}
