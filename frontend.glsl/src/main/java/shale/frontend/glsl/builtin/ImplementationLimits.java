package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Scalar;

/** The {@code gl_Max} constants. Each is at least what OpenGL 4.6 requires. */
public final class ImplementationLimits {
    public static final int FEEDBACK_BUFFERS = 4;
    public static final int FEEDBACK_COMPONENTS = 128;

    public static final int TEXTURE_UNITS = 192;
    public static final int WORKGROUP_INVOCATIONS = 1024;

    static final List<Predeclared> ALL = build();

    private ImplementationLimits() {}

    private static List<Predeclared> build() {
        List<Predeclared> all = new ArrayList<>();
        add(
                all,
                Feature.ALWAYS,
                "VertexAttribs=32 VertexTextureImageUnits=32 TextureImageUnits=32 CombinedTextureImageUnits="
                        + TEXTURE_UNITS);
        add(
                all,
                Feature.ALWAYS,
                "DrawBuffers=8 VertexUniformVectors=1024 FragmentUniformVectors=1024 VaryingVectors=32");
        add(all, Feature.DESKTOP, "VertexUniformComponents=4096 FragmentUniformComponents=4096 VaryingFloats=128");
        add(all, Feature.COMPATIBILITY, "Lights=8 ClipPlanes=8 TextureUnits=8 TextureCoords=8");
        add(all, Feature.GLSL_130, "ProgramTexelOffset=7 VertexOutputVectors=32 FragmentInputVectors=32");
        add(all, Feature.DESKTOP_130, "ClipDistances=8 VaryingComponents=128");
        add(all, Feature.GLSL_150, "VertexOutputComponents=128 FragmentInputComponents=128 GeometryInputComponents=64");
        add(
                all,
                Feature.GLSL_150,
                "GeometryOutputComponents=128 GeometryTextureImageUnits=16 GeometryOutputVertices=256");
        add(
                all,
                Feature.GLSL_150,
                "GeometryTotalOutputComponents=1024 GeometryUniformComponents=1024 GeometryVaryingComponents=64");
        add(all, Feature.GPU_SHADER5, "PatchVertices=32 TessGenLevel=64 Viewports=16");
        add(all, Feature.CULL_DISTANCE, "CullDistances=8 CombinedClipAndCullDistances=8");
        add(all, Feature.SAMPLE_VARIABLES, "Samples=8");
        add(
                all,
                Feature.IMAGES,
                "ImageUnits=32 CombinedImageUnitsAndFragmentOutputs=40 ImageSamples=8 CombinedImageUniforms=96");
        add(all, Feature.IMAGES, "VertexImageUniforms=32 FragmentImageUniforms=32 GeometryImageUniforms=0");
        add(
                all,
                Feature.IMAGES,
                "TessControlImageUniforms=0 TessEvaluationImageUniforms=0 CombinedShaderOutputResources=40");
        add(all, Feature.ATOMIC_COUNTERS, "VertexAtomicCounters=8 FragmentAtomicCounters=8 CombinedAtomicCounters=8");
        add(
                all,
                Feature.ATOMIC_COUNTERS,
                "AtomicCounterBindings=8 AtomicCounterBufferSize=16384 CombinedAtomicCounterBuffers=8");
        add(all, Feature.ATOMIC_COUNTERS, "VertexAtomicCounterBuffers=8 FragmentAtomicCounterBuffers=8");
        add(all, Feature.COMPUTE, "ComputeUniformComponents=4096 ComputeTextureImageUnits=32 ComputeImageUniforms=32");
        add(all, Feature.COMPUTE, "ComputeAtomicCounters=8 ComputeAtomicCounterBuffers=8");
        add(all, Feature.ENHANCED_LAYOUTS, "TransformFeedbackBuffers=" + FEEDBACK_BUFFERS);
        add(all, Feature.ENHANCED_LAYOUTS, "TransformFeedbackInterleavedComponents=" + FEEDBACK_COMPONENTS);
        all.add(constant("gl_MinProgramTexelOffset", Feature.GLSL_130, -8));
        all.add(constant("gl_MaxComputeWorkGroupCount", Feature.COMPUTE, 65535, 65535, 65535));
        all.add(constant(
                "gl_MaxComputeWorkGroupSize",
                Feature.COMPUTE,
                WORKGROUP_INVOCATIONS,
                WORKGROUP_INVOCATIONS,
                WORKGROUP_INVOCATIONS));
        return List.copyOf(all);
    }

    private static void add(List<Predeclared> all, Feature feature, String limits) {
        for (String limit : limits.split(" ", -1)) {
            int equals = limit.indexOf('=');
            all.add(constant(
                    "gl_Max" + limit.substring(0, equals), feature, Integer.valueOf(limit.substring(equals + 1))));
        }
    }

    private static Predeclared constant(String name, Feature feature, Integer... value) {
        return new Predeclared(
                name,
                Numeric.of(Scalar.INT, value.length),
                Qualifier.CONST,
                Overload.ALL_STAGES,
                feature,
                null,
                List.of(value));
    }
}
