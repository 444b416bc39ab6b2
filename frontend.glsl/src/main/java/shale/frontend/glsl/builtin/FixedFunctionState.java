package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.source.Positions;

/** OpenGL's built-in uniforms. They become members of the default uniform block, under their own names. */
public final class FixedFunctionState {
    private static final Map<String, StructType> STRUCTURES = new HashMap<>();
    static final List<Predeclared> ALL = build();

    private FixedFunctionState() {}

    /** The structure of a name such as {@code gl_LightSourceParameters}, or null. */
    public static @Nullable StructType structure(String name) {
        return STRUCTURES.get(name);
    }

    private static List<Predeclared> build() {
        List<Predeclared> all = new ArrayList<>();
        all.add(uniform("DepthRange", define("DepthRangeParameters", "float near far diff"), Feature.OPENGL));
        all.add(uniform("NumSamples", Numeric.INT, Feature.SAMPLE_VARIABLES));
        GlslType matrix = Keywords.type("mat4");
        for (String form : List.of("", "Inverse", "Transpose", "InverseTranspose")) {
            add(all, matrix, "ModelViewMatrix" + form, "ProjectionMatrix" + form, "ModelViewProjectionMatrix" + form);
            add(all, perUnit(matrix), "TextureMatrix" + form);
        }
        add(all, Keywords.type("mat3"), "NormalMatrix");
        add(all, Numeric.FLOAT, "NormalScale");
        GlslType vectors = perUnit(Keywords.type("vec4"));
        add(all, vectors, "ClipPlane", "TextureEnvColor", "EyePlaneS", "EyePlaneT", "EyePlaneR", "EyePlaneQ");
        add(all, vectors, "ObjectPlaneS", "ObjectPlaneT", "ObjectPlaneR", "ObjectPlaneQ");
        add(
                all,
                define(
                        "PointParameters",
                        "float size sizeMin sizeMax fadeThresholdSize",
                        "float distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation"),
                "Point");
        add(
                all,
                define("MaterialParameters", "vec4 emission ambient diffuse specular", "float shininess"),
                "FrontMaterial",
                "BackMaterial");
        add(
                all,
                perUnit(define(
                        "LightSourceParameters",
                        "vec4 ambient diffuse specular position halfVector",
                        "vec3 spotDirection",
                        "float spotExponent spotCutoff spotCosCutoff",
                        "float constantAttenuation linearAttenuation quadraticAttenuation")),
                "LightSource");
        add(all, define("LightModelParameters", "vec4 ambient"), "LightModel");
        add(all, define("LightModelProducts", "vec4 sceneColor"), "FrontLightModelProduct", "BackLightModelProduct");
        add(
                all,
                perUnit(define("LightProducts", "vec4 ambient diffuse specular")),
                "FrontLightProduct",
                "BackLightProduct");
        add(all, define("FogParameters", "vec4 color", "float density start end scale"), "Fog");
        return List.copyOf(all);
    }

    /** Each group is a type and the names of the members that have it. */
    private static StructType define(String name, String... groups) {
        List<Declaration> members = new ArrayList<>();
        for (String group : groups) {
            String[] words = group.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                members.add(new Declaration(words[i], Keywords.type(words[0]), new Qualifiers(), Positions.NONE));
            }
        }
        StructType struct = new StructType("gl_" + name, members, false);
        STRUCTURES.put(struct.name(), struct);
        return struct;
    }

    private static GlslType perUnit(GlslType element) {
        return new ArrayType(element, Predeclared.MAX_ARRAY_LENGTH);
    }

    private static void add(List<Predeclared> all, GlslType type, String... names) {
        for (String name : names) {
            all.add(uniform(name, type, Feature.COMPATIBILITY));
        }
    }

    private static Predeclared uniform(String name, GlslType type, Feature feature) {
        return new Predeclared("gl_" + name, type, Qualifier.UNIFORM, Overload.ALL_STAGES, feature, null, List.of());
    }
}
