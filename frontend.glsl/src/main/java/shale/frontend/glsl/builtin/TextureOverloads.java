package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.OpaqueTypes;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Stage;
import shale.ir.api.type.Type;

/** Spells out the overloads of a texture function for one sampler type. Lowering finds operands by parameter name. */
final class TextureOverloads {
    private final TextureFunction function;
    private final Opaque sampler;
    private final Type.Image image;
    private final List<Overload> overloads;
    private final boolean offset;
    private final boolean cube;
    private final boolean rectangle;
    private final boolean filtered;

    private TextureOverloads(TextureFunction function, Opaque sampler, List<Overload> overloads) {
        this.function = function;
        this.sampler = sampler;
        this.overloads = overloads;
        image = sampler.image();
        offset = function.name().contains("Offset");
        cube = image.dimension() == Type.Dimension.CUBE;
        rectangle = image.dimension() == Type.Dimension.RECTANGLE;
        filtered = image.dimension() != Type.Dimension.BUFFER && !image.multisampled();
    }

    static List<Overload> of(TextureFunction function) {
        List<Overload> overloads = new ArrayList<>();
        for (OpaqueTypes.Entry entry : OpaqueTypes.all()) {
            if (!function.isLegacy()
                    || function.legacySampler().equals(entry.type().spelling())) {
                new TextureOverloads(function, entry.type(), overloads).addAll();
            }
        }
        return overloads;
    }

    private void addAll() {
        boolean combined = image.usage() == Type.Usage.COMBINED;
        if (sampler.isSubpassInput()
                || (!combined && image.usage() != Type.Usage.TEXTURE)
                || (offset && (cube || !filtered))) {
            return;
        }
        boolean mipmapped = filtered && !rectangle;
        List<Declaration> level = mipmapped ? List.of(Overload.parameter("lod", Numeric.INT)) : List.of();
        switch (function.kind()) {
            case SAMPLE -> addIf(combined && filtered, this::addSamples);
            case GATHER ->
                addIf(combined && filtered && (cube || image.dimension().coordinates() == 2), this::addGathers);
            case FETCH -> addIf(!cube && !image.shadow(), () -> addFetch(level));
            case SIZE -> add(Numeric.of(Scalar.INT, sampler.sizeWidth()), level, Feature.ALWAYS, Overload.ALL_STAGES);
            case LEVELS -> addIf(mipmapped, () -> add(Numeric.INT, List.of(), Feature.ALWAYS, Overload.ALL_STAGES));
            case SAMPLES ->
                addIf(image.multisampled(), () -> add(Numeric.INT, List.of(), Feature.ALWAYS, Overload.ALL_STAGES));
            case QUERY_LOD ->
                addIf(
                        combined && mipmapped,
                        () -> add(
                                floats(2),
                                List.of(Overload.parameter("P", direction())),
                                Feature.ALWAYS,
                                Overload.FRAGMENT_ONLY));
        }
    }

    private static void addIf(boolean exists, Runnable adder) {
        if (exists) {
            adder.run();
        }
    }

    private void addSamples() {
        int coordinates = image.coordinates();
        if (!function.isProjected()) {
            addSample(image.shadow() ? Math.max(coordinates + 1, 3) : coordinates);
        } else if (!cube && !image.arrayed()) {
            addSample(4);
            if (!image.shadow() && coordinates < 3) {
                addSample(coordinates + 1);
            }
        }
    }

    /** A fifth coordinate, the reference of a cube array, is a parameter of its own. */
    private void addSample(int width) {
        boolean level = function.name().contains("Lod");
        boolean gradients = function.name().contains("Grad");
        if ((level && (rectangle || (image.shadow() && width > 3 && !function.isProjected())))
                || (gradients && width > 4)) {
            return;
        }
        List<Declaration> parameters = new ArrayList<>();
        parameters.add(Overload.parameter("P", floats(Math.min(width, 4))));
        if (width > 4) {
            parameters.add(Overload.parameter("compare", Numeric.FLOAT));
        }
        if (level) {
            parameters.add(Overload.parameter("lod", Numeric.FLOAT));
        }
        if (gradients) {
            parameters.add(Overload.parameter("dPdx", direction()));
            parameters.add(Overload.parameter("dPdy", direction()));
        }
        addOffset(parameters, Qualifier.CONST);
        Numeric result = image.shadow() && !function.isLegacy() ? Numeric.FLOAT : texel();
        if (level && function.feature() == Feature.LEGACY) {
            add(result, parameters, Feature.ALWAYS, Set.of(Stage.VERTEX));
            add(result, parameters, Feature.TEXTURE_LOD, Set.of(Stage.FRAGMENT, Stage.COMPUTE));
            return;
        }
        add(result, parameters, Feature.ALWAYS, Overload.ALL_STAGES);
        if (!level && !gradients && !rectangle && !(image.shadow() && image.arrayed() && width > 3)) {
            parameters.add(Overload.parameter("bias", Numeric.FLOAT));
            add(result, parameters, Feature.ALWAYS, Overload.FRAGMENT_ONLY);
        }
    }

    private void addGathers() {
        List<Declaration> parameters = new ArrayList<>();
        parameters.add(Overload.parameter("P", floats(image.coordinates())));
        if (image.shadow()) {
            parameters.add(Overload.parameter("compare", Numeric.FLOAT));
        }
        if (function.name().endsWith("Offsets")) {
            parameters.add(Overload.parameter("offsets", new ArrayType(Numeric.of(Scalar.INT, 2), 4), Qualifier.CONST));
        } else {
            addOffset(parameters, Qualifier.IN);
        }
        add(texel(), parameters, image.shadow() ? Feature.GATHER_COMPONENT : Feature.ALWAYS, Overload.ALL_STAGES);
        if (!image.shadow()) {
            parameters.add(Overload.parameter("comp", Numeric.INT, Qualifier.CONST));
            add(texel(), parameters, Feature.GATHER_COMPONENT, Overload.ALL_STAGES);
        }
    }

    private void addFetch(List<Declaration> level) {
        List<Declaration> parameters = new ArrayList<>();
        parameters.add(Overload.parameter("P", Numeric.of(Scalar.INT, image.coordinates())));
        parameters.addAll(image.multisampled() ? List.of(Overload.parameter("sample", Numeric.INT)) : level);
        addOffset(parameters, Qualifier.CONST);
        add(texel(), parameters, Feature.ALWAYS, Overload.ALL_STAGES);
    }

    private void addOffset(List<Declaration> parameters, Qualifier qualifier) {
        if (offset) {
            parameters.add(Overload.parameter("offset", direction().with(Scalar.INT), qualifier));
        }
    }

    private void add(GlslType result, List<Declaration> rest, Feature feature, Set<Stage> stages) {
        List<Declaration> parameters = new ArrayList<>(rest);
        parameters.add(0, Overload.parameter("sampler", sampler));
        Set<Feature> features = new LinkedHashSet<>(List.of(function.feature(), feature));
        if (image.usage() == Type.Usage.TEXTURE && image.dimension() != Type.Dimension.BUFFER) {
            features.add(Feature.SAMPLERLESS);
        }
        overloads.add(new Overload(function, result, parameters, features, stages));
    }

    private Numeric texel() {
        return Numeric.of(sampler.sampled(), 4);
    }

    /** The coordinates without the layer. */
    private Numeric direction() {
        return floats(image.dimension().coordinates());
    }

    private static Numeric floats(int width) {
        return Numeric.of(Scalar.FLOAT, width);
    }
}
