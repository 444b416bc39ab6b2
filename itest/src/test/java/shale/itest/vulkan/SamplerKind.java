package shale.itest.vulkan;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/** GLSL's sampler types, each with an image for it and every lookup that it allows. */
enum SamplerKind {
    LINE("sampler1D", Shape.LINE, 1),
    LINE_ARRAY("sampler1DArray", Shape.LINE, 3),
    PLANE("sampler2D", Shape.PLANE, 1),
    PLANE_ARRAY("sampler2DArray", Shape.PLANE, 3),
    INTEGER_PLANE("isampler2D", Shape.PLANE, 1),
    VOLUME("sampler3D", Shape.VOLUME, 8),
    CUBE("samplerCube", Shape.CUBE, 6),
    CUBE_ARRAY("samplerCubeArray", Shape.CUBE, 12),
    SHADOW("sampler2DShadow", Shape.PLANE, 1),
    SHADOW_ARRAY("sampler2DArrayShadow", Shape.PLANE, 3),
    SHADOW_CUBE("samplerCubeShadow", Shape.CUBE, 6),
    BUFFER("samplerBuffer", Shape.LINE, 1),
    MULTISAMPLE("sampler2DMS", Shape.PLANE, 1);

    /** What {@link #image} holds for {@link #MULTISAMPLE}, in GLSL. */
    static final String SAMPLE_PATTERN = "vec4(floor(gl_FragCoord.xy), gl_SampleID, 1)";

    private static final int SIDE = 16;

    final String type;
    private final Shape shape;
    private final int slices;

    SamplerKind(String type, Shape shape, int slices) {
        this.type = type;
        this.shape = shape;
        this.slices = slices;
    }

    /** Returns noise, in which a wrong texel or level shows. */
    Image image() {
        Format format = isShadow() ? Format.R32F : this == INTEGER_PLANE ? Format.RGBA32I : Format.RGBA32F;
        int levels = this == BUFFER || this == MULTISAMPLE ? 1 : 4;
        Image image = new Image(
                shape, format, SIDE, shape == Shape.LINE ? 1 : SIDE, slices, levels, this == MULTISAMPLE ? 4 : 1);
        Random random = new Random(ordinal());
        for (int index = 0; index < SIDE * SIDE * slices * levels * image.samples(); index++) {
            int x = index % SIDE;
            int y = index / SIDE % SIDE;
            int rest = index / (SIDE * SIDE);
            int sample = rest / slices / levels;
            Texel texel = this == MULTISAMPLE ? Texel.of(x, y, sample, 1) : noise(random, format);
            image.write(x, y, rest % slices, rest / slices % levels, sample, texel);
        }
        return image;
    }

    private static Texel noise(Random random, Format format) {
        return format.isInteger()
                ? new Texel(random.nextInt(99), -random.nextInt(99), random.nextInt(99), 1)
                : Texel.of(random.nextFloat(), random.nextFloat(), random.nextFloat(), random.nextFloat());
    }

    /**
     * Returns expressions by the name of the operation. They use the sampler {@code s}, the pixel {@code n} and its
     * place {@code p}, which runs from 0 to 1.
     */
    Map<String, String> lookups() {
        Map<String, String> all = new LinkedHashMap<>();
        if (this == BUFFER || this == MULTISAMPLE) {
            all.put("fetch", this == BUFFER ? "texelFetch(s, n.x)" : "texelFetch(s, n, (n.x + n.y) % 4)");
            all.put("size", this == BUFFER ? "textureSize(s)" : "vec4(textureSize(s), textureSamples(s), 0)");
            return all;
        }
        addFiltered(all);
        addGathers(all);
        if (shape != Shape.CUBE && !isShadow()) {
            String texel = vector("ivec", shape.axes() + (isArray() ? 1 : 0), "n.x / 8 + 1", "n.y / 8 + 1", "n.x % 2");
            all.put("fetch", "texelFetch(s, %s, n.y %% 3)".formatted(texel));
            all.put("fetch offset", "texelFetchOffset(s, %s, 1, %s)".formatted(texel, offset()));
        }
        all.put("size", "textureSize(s, 2)");
        all.put("levels", "textureQueryLevels(s)");
        // On a lone cube, lavapipe 22.3 reports another level than it samples, and than it reports on a cube array.
        if (shape != Shape.CUBE || isArray()) {
            all.put("level query", "textureQueryLod(s, %s)".formatted(position(true)));
        }
        return all;
    }

    private void addFiltered(Map<String, String> all) {
        String at = coordinate(isShadow(), false);
        String derived = coordinate(isShadow(), true);
        String gradients =
                vector("vec", axes(), "0.02 + 0.4 * p.y", "0", "0") + ", " + vector("vec", axes(), "0.01", "0", "0.01");
        all.put("implicit", "texture(s, %s)".formatted(derived));
        all.put("gradient", "textureGrad(s, %s, %s)".formatted(at, gradients));
        if (this != SHADOW_ARRAY) {
            all.put("bias", "texture(s, %s, 1.2)".formatted(derived));
        }
        if (!isShadow() || this == SHADOW) {
            all.put("level", "textureLod(s, %s, 4.7 * p.x - 0.6)".formatted(at));
        }
        if (shape != Shape.CUBE) {
            all.put("offset", "textureOffset(s, %s, %s)".formatted(at, offset()));
            all.put("gradient offset", "textureGradOffset(s, %s, %s, %s)".formatted(at, gradients, offset()));
        }
        if (shape != Shape.CUBE && !isArray()) {
            all.put("level offset", "textureLodOffset(s, %s, 1.3, %s)".formatted(at, offset()));
            all.put("projective", "textureProj(s, vec%d(2 * %s, 2))".formatted(axes() + (isShadow() ? 2 : 1), at));
        }
    }

    private void addGathers(Map<String, String> all) {
        if (shape.axes() != 2) {
            return;
        }
        String start = "(s, " + coordinate(false, false) + (isShadow() ? ", 0.5" : "");
        String end = isShadow() ? ")" : ", 2)";
        all.put("gather", "textureGather" + start + end);
        if (shape == Shape.PLANE) {
            all.put("gather offset", "textureGatherOffset" + start + ", n % 4 - 2" + end);
            all.put(
                    "gather offsets",
                    "textureGatherOffsets" + start + ", ivec2[](ivec2(0, 1), ivec2(-3, 2), ivec2(4, 0), ivec2(1, -5))"
                            + end);
        }
    }

    /**
     * Planes are sampled past their edges, and a cube all around. Where a level is derived, each quad moves straight
     * along one face, since implementations may estimate the derivatives of a curve differently.
     */
    private String position(boolean derived) {
        if (shape == Shape.CUBE && derived) {
            return "(n.x < 6 ? %1$s : n.x < 10 ? -%1$s.zxy : %1$s.yzx)"
                    .formatted("vec3(3.43 * p.x - 1.71, 2.6 * p.y - 1.23, 1.81)");
        }
        if (shape == Shape.CUBE) {
            return "vec3(cos(6.2 * p.x) * sin(3.1 * p.y), cos(3.1 * p.y), sin(6.2 * p.x) * sin(3.1 * p.y))";
        }
        return vector("vec", axes(), "1.713 * p.x - 0.317", "1.291 * p.y - 0.113", "0.403");
    }

    private String coordinate(boolean withReference, boolean derived) {
        int width = axes() + (isArray() ? 1 : 0) + (withReference ? 1 : 0);
        String rest = (isArray() ? ", 4.1 * p.y - 0.9" : "") + (withReference ? ", 0.5" : "");
        return rest.isEmpty() ? position(derived) : "vec" + width + "(" + position(derived) + rest + ")";
    }

    private String offset() {
        return vector("ivec", axes(), "2", "-1", "1");
    }

    /** Returns a vector or scalar of the first of the components. */
    private static String vector(String prefix, int width, String... components) {
        String first = String.join(", ", Arrays.copyOf(components, width));
        return (width == 1 ? "" : prefix + width) + "(" + first + ")";
    }

    private int axes() {
        return shape == Shape.CUBE ? 3 : shape.axes();
    }

    private boolean isArray() {
        return type.contains("Array");
    }

    private boolean isShadow() {
        return type.endsWith("Shadow");
    }
}
