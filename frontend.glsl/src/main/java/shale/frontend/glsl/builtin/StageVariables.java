package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Qualifier;
import shale.ir.api.BuiltIn;
import shale.ir.api.Stage;

/** The inputs and outputs that the stages have without declaring them. */
public final class StageVariables {
    private static final List<Predeclared> ALL = new StageVariables().build();

    private final List<Predeclared> all = new ArrayList<>();
    private Set<Stage> stages = Overload.ALL_STAGES;
    private Qualifier storage = Qualifier.IN;

    private StageVariables() {}

    /** Every meaning of a name, in any stage and dialect. The rarely used tables are loaded only if they are needed. */
    public static List<Predeclared> named(String name) {
        List<Predeclared> found = filter(ALL, name);
        if (found.isEmpty()) {
            found = filter(
                    name.startsWith("gl_Max") || name.startsWith("gl_Min")
                            ? ImplementationLimits.ALL
                            : FixedFunctionState.ALL,
                    name);
        }
        return found;
    }

    public static List<String> names() {
        return Stream.of(ALL, ImplementationLimits.ALL, FixedFunctionState.ALL)
                .flatMap(List::stream)
                .map(Predeclared::name)
                .toList();
    }

    private static List<Predeclared> filter(List<Predeclared> table, String name) {
        List<Predeclared> found = new ArrayList<>(2);
        for (Predeclared entry : table) {
            if (entry.name().equals(name)) {
                found.add(entry);
            }
        }
        return found;
    }

    private List<Predeclared> build() {
        addSubgroup();
        addVertex();
        addFragment();
        begin(Stage.COMPUTE, Qualifier.IN);
        add("gl_NumWorkGroups", "uvec3", Feature.COMPUTE, BuiltIn.WORKGROUP_COUNT);
        add("gl_WorkGroupID", "uvec3", Feature.COMPUTE, BuiltIn.WORKGROUP_ID);
        add("gl_LocalInvocationID", "uvec3", Feature.COMPUTE, BuiltIn.LOCAL_INVOCATION_ID);
        add("gl_GlobalInvocationID", "uvec3", Feature.COMPUTE, null);
        add("gl_LocalInvocationIndex", "uint", Feature.COMPUTE, null);
        add("gl_WorkGroupSize", "uvec3", Feature.COMPUTE, null);
        add("gl_NumSubgroups", "uint", Feature.SUBGROUP_BASIC, BuiltIn.SUBGROUP_COUNT);
        add("gl_SubgroupID", "uint", Feature.SUBGROUP_BASIC, BuiltIn.SUBGROUP_ID);
        return List.copyOf(all);
    }

    private void addSubgroup() {
        add("gl_SubgroupSize", "uint", Feature.SUBGROUP_BASIC, BuiltIn.SUBGROUP_SIZE);
        add("gl_SubgroupInvocationID", "uint", Feature.SUBGROUP_BASIC, BuiltIn.SUBGROUP_INVOCATION);
        for (String relation : List.of("Eq", "Ge", "Gt", "Le", "Lt")) {
            add("gl_Subgroup".concat(relation).concat("Mask"), "uvec4", Feature.SUBGROUP_BALLOT, null);
        }
    }

    private void addVertex() {
        begin(Stage.VERTEX, Qualifier.IN);
        add("gl_VertexIndex", "int", Feature.VULKAN, BuiltIn.VERTEX_INDEX);
        add("gl_InstanceIndex", "int", Feature.VULKAN, BuiltIn.INSTANCE_INDEX);
        add("gl_VertexID", "int", Feature.GLSL_130, BuiltIn.VERTEX_INDEX);
        add("gl_InstanceID", "int", Feature.INSTANCE_ID, null);
        add("gl_InstanceIDARB", "int", Feature.INSTANCE_ID, null);
        add("gl_ViewIndex", "int", Feature.MULTIVIEW, BuiltIn.VIEW_INDEX);
        for (String suffix : List.of("", "ARB")) {
            Feature feature = suffix.isEmpty() ? Feature.GLSL_460 : Feature.DRAW_PARAMETERS;
            add("gl_BaseVertex".concat(suffix), "int", feature, BuiltIn.BASE_VERTEX);
            add("gl_BaseInstance".concat(suffix), "int", feature, BuiltIn.BASE_INSTANCE);
            add("gl_DrawID".concat(suffix), "int", feature, BuiltIn.DRAW_INDEX);
        }
        addCompatibility("vec4", "gl_Vertex", "gl_Color", "gl_SecondaryColor");
        addCompatibility("vec3", "gl_Normal");
        addCompatibility("float", "gl_FogCoord");
        for (int unit = 0; unit < Predeclared.MAX_ARRAY_LENGTH; unit++) {
            addCompatibility("vec4", "gl_MultiTexCoord".concat(Integer.toString(unit)));
        }
        begin(Stage.VERTEX, Qualifier.OUT);
        add("gl_Position", "vec4", Feature.ALWAYS, BuiltIn.POSITION);
        add("gl_PointSize", "float", Feature.ALWAYS, BuiltIn.POINT_SIZE);
        addCompatibility(
                "vec4",
                "gl_ClipVertex",
                "gl_FrontColor",
                "gl_BackColor",
                "gl_FrontSecondaryColor",
                "gl_BackSecondaryColor");
        addVaryings(Feature.VERTEX_LAYER);
    }

    private void addFragment() {
        begin(Stage.FRAGMENT, Qualifier.IN);
        add("gl_FragCoord", "vec4", Feature.ALWAYS, BuiltIn.FRAG_COORD);
        add("gl_FrontFacing", "bool", Feature.ALWAYS, BuiltIn.FRONT_FACING);
        add("gl_PointCoord", "vec2", Feature.ALWAYS, BuiltIn.POINT_COORD);
        add("gl_PrimitiveID", "int", Feature.PRIMITIVE_ID, BuiltIn.PRIMITIVE_ID);
        add("gl_SampleID", "int", Feature.SAMPLE_VARIABLES, BuiltIn.SAMPLE_ID);
        add("gl_SamplePosition", "vec2", Feature.SAMPLE_VARIABLES, BuiltIn.SAMPLE_POSITION);
        addArray("gl_SampleMaskIn", "int", 1, Feature.SAMPLE_VARIABLES, BuiltIn.SAMPLE_MASK);
        add("gl_HelperInvocation", "bool", Feature.HELPER_INVOCATION, BuiltIn.HELPER_INVOCATION);
        add("gl_ViewIndex", "int", Feature.MULTIVIEW, BuiltIn.VIEW_INDEX);
        addCompatibility("vec4", "gl_Color", "gl_SecondaryColor");
        addVaryings(Feature.FRAGMENT_LAYER);
        begin(Stage.FRAGMENT, Qualifier.OUT);
        add("gl_FragColor", "vec4", Feature.LEGACY, null);
        addArray("gl_FragData", "vec4", Predeclared.MAX_ARRAY_LENGTH, Feature.LEGACY, null);
        add("gl_FragDepth", "float", Feature.FRAGMENT_DEPTH, BuiltIn.FRAG_DEPTH);
        add("gl_FragDepthEXT", "float", Feature.EXT_FRAGMENT_DEPTH, BuiltIn.FRAG_DEPTH);
        addArray("gl_SampleMask", "int", 1, Feature.SAMPLE_VARIABLES, BuiltIn.SAMPLE_MASK);
    }

    /** What a vertex shader writes and a fragment shader reads under the same name. */
    private void addVaryings(Feature layers) {
        addArray("gl_ClipDistance", "float", ArrayType.UNSIZED, Feature.DESKTOP_130, BuiltIn.CLIP_DISTANCE);
        addArray("gl_CullDistance", "float", ArrayType.UNSIZED, Feature.CULL_DISTANCE, BuiltIn.CULL_DISTANCE);
        add("gl_Layer", "int", layers, BuiltIn.LAYER);
        add("gl_ViewportIndex", "int", layers, BuiltIn.VIEWPORT_INDEX);
        addArray("gl_TexCoord", "vec4", ArrayType.UNSIZED, Feature.COMPATIBILITY, null);
        addCompatibility("float", "gl_FogFragCoord");
    }

    private void begin(Stage stage, Qualifier direction) {
        stages = Set.of(stage);
        storage = direction;
    }

    private void addCompatibility(String type, String... names) {
        for (String name : names) {
            add(name, type, Feature.COMPATIBILITY, null);
        }
    }

    private void add(String name, String type, Feature feature, @Nullable BuiltIn builtIn) {
        all.add(new Predeclared(name, Keywords.type(type), storage, stages, feature, builtIn, List.of()));
    }

    private void addArray(String name, String element, int length, Feature feature, @Nullable BuiltIn builtIn) {
        all.add(new Predeclared(
                name, new ArrayType(Keywords.type(element), length), storage, stages, feature, builtIn, List.of()));
    }
}
