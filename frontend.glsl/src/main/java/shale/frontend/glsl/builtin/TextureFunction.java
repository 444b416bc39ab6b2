package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.language.Feature;

/**
 * A function on samplers. Its name says what it takes: {@code Proj}, {@code Lod}, {@code Grad} and {@code Offset}.
 *
 * @param legacySampler the one type that an old function such as {@code texture2D} takes, otherwise empty
 */
public record TextureFunction(String name, Kind kind, String legacySampler, Feature feature)
        implements BuiltinFunction {
    /** What is asked of the texture. */
    public enum Kind {
        SAMPLE,
        FETCH,
        GATHER,
        SIZE,
        QUERY_LOD,
        LEVELS,
        SAMPLES
    }

    static List<TextureFunction> all() {
        List<TextureFunction> all = new ArrayList<>();
        for (String stem : List.of("texture", "textureProj")) {
            for (String variant : List.of("", "Offset", "Lod", "LodOffset", "Grad", "GradOffset")) {
                all.add(new TextureFunction(stem.concat(variant), Kind.SAMPLE, "", Feature.GLSL_130));
            }
        }
        all.add(new TextureFunction("texelFetch", Kind.FETCH, "", Feature.GLSL_130));
        all.add(new TextureFunction("texelFetchOffset", Kind.FETCH, "", Feature.GLSL_130));
        all.add(new TextureFunction("textureGather", Kind.GATHER, "", Feature.GATHER));
        all.add(new TextureFunction("textureGatherOffset", Kind.GATHER, "", Feature.GATHER));
        all.add(new TextureFunction("textureGatherOffsets", Kind.GATHER, "", Feature.GPU_SHADER5));
        all.add(new TextureFunction("textureSize", Kind.SIZE, "", Feature.GLSL_130));
        all.add(new TextureFunction("textureQueryLod", Kind.QUERY_LOD, "", Feature.QUERY_LOD));
        all.add(new TextureFunction("textureQueryLOD", Kind.QUERY_LOD, "", Feature.QUERY_LOD));
        all.add(new TextureFunction("textureQueryLevels", Kind.LEVELS, "", Feature.QUERY_LEVELS));
        all.add(new TextureFunction("textureSamples", Kind.SAMPLES, "", Feature.QUERY_SAMPLES));
        for (String shape : List.of("1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray")) {
            addLegacy(all, "texture".concat(shape), "sampler".concat(shape));
            if (!shape.equals("3D") && !shape.equals("Cube")) {
                addLegacy(all, "shadow".concat(shape), "sampler".concat(shape).concat("Shadow"));
            }
        }
        return all;
    }

    /** Combinations that GLSL lacks, such as a projected cube, come out with no overloads. */
    private static void addLegacy(List<TextureFunction> all, String stem, String sampler) {
        Feature basic = stem.endsWith("Array") ? Feature.LEGACY_TEXTURE_ARRAYS : Feature.LEGACY;
        for (String name : List.of(stem, stem.concat("Proj"))) {
            all.add(new TextureFunction(name, Kind.SAMPLE, sampler, basic));
            all.add(new TextureFunction(name.concat("Lod"), Kind.SAMPLE, sampler, basic));
            all.add(new TextureFunction(name.concat("GradARB"), Kind.SAMPLE, sampler, Feature.ARB_TEXTURE_LOD));
            all.add(new TextureFunction(name.concat("LodEXT"), Kind.SAMPLE, sampler, Feature.EXT_TEXTURE_LOD));
            all.add(new TextureFunction(name.concat("GradEXT"), Kind.SAMPLE, sampler, Feature.EXT_TEXTURE_LOD));
        }
    }

    public boolean isProjected() {
        return name.contains("Proj");
    }

    public boolean isLegacy() {
        return !legacySampler.isEmpty();
    }

    @Override
    public List<Overload> overloads() {
        return TextureOverloads.of(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
