package shale.frontend.glsl.language;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;

/** Spells out every sampler, texture, image and subpass input type, with the features that each needs. */
public final class OpaqueTypes {
    /** One type, and the versions that reserve its name where it does not exist. */
    public record Entry(Opaque type, List<Feature> features, int reservedOnDesktop, int reservedOnEs) {}

    private enum Shape {
        D1("1D", Type.Dimension.D1, Feature.DESKTOP, Feature.ALWAYS),
        D2("2D", Type.Dimension.D2, Feature.ALWAYS, Feature.ALWAYS),
        D3("3D", Type.Dimension.D3, Feature.TEXTURE_3D, Feature.ALWAYS),
        CUBE("Cube", Type.Dimension.CUBE, Feature.ALWAYS, Feature.ALWAYS),
        RECTANGLE("2DRect", Type.Dimension.RECTANGLE, Feature.RECTANGLES, Feature.ALWAYS),
        BUFFER("Buffer", Type.Dimension.BUFFER, Feature.TEXTURE_BUFFERS, Feature.ALWAYS),
        D1_ARRAY("1DArray", Type.Dimension.D1, Feature.DESKTOP, Feature.TEXTURE_ARRAYS),
        D2_ARRAY("2DArray", Type.Dimension.D2, Feature.TEXTURE_ARRAYS, Feature.ALWAYS),
        CUBE_ARRAY("CubeArray", Type.Dimension.CUBE, Feature.CUBE_ARRAYS, Feature.ALWAYS),
        MULTISAMPLE("2DMS", Type.Dimension.D2, Feature.MULTISAMPLE, Feature.ALWAYS),
        MULTISAMPLE_ARRAY("2DMSArray", Type.Dimension.D2, Feature.MULTISAMPLE_ARRAYS, Feature.ALWAYS);

        private final String suffix;
        private final Type.Dimension dimension;
        private final Feature feature;
        private final Feature secondFeature;

        Shape(String suffix, Type.Dimension dimension, Feature feature, Feature secondFeature) {
            this.suffix = suffix;
            this.dimension = dimension;
            this.feature = feature;
            this.secondFeature = secondFeature;
        }

        Opaque type(String stem, Type.Usage usage, BaseType sampled, boolean shadow) {
            String spelling = prefix(sampled).concat(stem).concat(suffix).concat(shadow ? "Shadow" : "");
            boolean arrayed = suffix.endsWith("Array");
            return new Opaque(
                    spelling, new Type.Image(usage, dimension, arrayed, suffix.contains("MS"), shadow, sampled, ""));
        }

        boolean hasShadow() {
            return this != D3 && this != BUFFER && this != MULTISAMPLE && this != MULTISAMPLE_ARRAY;
        }
    }

    private static final List<Entry> ALL = create();

    private OpaqueTypes() {}

    public static List<Entry> all() {
        return ALL;
    }

    private static List<Entry> create() {
        List<Entry> all = new ArrayList<>();
        for (BaseType sampled : List.of(BaseType.FLOAT, BaseType.INT, BaseType.UINT)) {
            for (Shape shape : Shape.values()) {
                all.add(sampler(shape, sampled, false));
                if (sampled == BaseType.FLOAT && shape.hasShadow()) {
                    all.add(sampler(shape, sampled, true));
                }
                all.add(vulkan(shape.type("texture", Type.Usage.TEXTURE, sampled, false)));
                all.add(new Entry(
                        shape.type("image", Type.Usage.STORAGE, sampled, false), List.of(Feature.IMAGES), 130, 300));
            }
            all.add(subpassInput("subpassInput", sampled, false));
            all.add(subpassInput("subpassInputMS", sampled, true));
        }
        for (String name : List.of("sampler", "samplerShadow")) {
            boolean shadow = name.endsWith("Shadow");
            all.add(vulkan(new Opaque(
                    name,
                    new Type.Image(Type.Usage.SAMPLER, Type.Dimension.D2, false, false, shadow, BaseType.FLOAT, ""))));
        }
        return List.copyOf(all);
    }

    private static Entry sampler(Shape shape, BaseType sampled, boolean shadow) {
        boolean integer = sampled != BaseType.FLOAT;
        Feature kind = shadow ? Feature.SHADOW_SAMPLERS : Feature.ALWAYS;
        if (integer || (shadow && shape == Shape.CUBE)) {
            kind = shape == Shape.RECTANGLE ? Feature.GLSL_140 : Feature.GLSL_130;
        }
        boolean original = kind != Feature.GLSL_130 && !integer && shape.compareTo(Shape.RECTANGLE) <= 0;
        int reservedOnDesktop = shape == Shape.BUFFER && !integer ? 130 : 0;
        return new Entry(
                shape.type("sampler", Type.Usage.COMBINED, sampled, shadow),
                List.of(shape.feature, shape.secondFeature, kind),
                original ? 110 : reservedOnDesktop,
                original ? 100 : 300);
    }

    private static Entry subpassInput(String stem, BaseType sampled, boolean multisampled) {
        Type.Image image =
                new Type.Image(Type.Usage.TEXTURE, Type.Dimension.SUBPASS, false, multisampled, false, sampled, "");
        return vulkan(new Opaque(prefix(sampled).concat(stem), image));
    }

    private static Entry vulkan(Opaque type) {
        return new Entry(type, List.of(Feature.VULKAN), 0, 0);
    }

    private static String prefix(BaseType sampled) {
        return Scalar.of(sampled, Integer.SIZE).prefix();
    }
}
