package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.OpaqueTypes;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;

/** The functions on storage images and subpass inputs. */
public enum ImageFunction implements BuiltinFunction {
    SIZE("imageSize", Feature.IMAGE_SIZE),
    SAMPLES("imageSamples", Feature.QUERY_SAMPLES),
    LOAD("imageLoad", Feature.IMAGES),
    STORE("imageStore", Feature.IMAGES),
    SUBPASS_LOAD("subpassLoad", Feature.VULKAN),
    ATOMIC_ADD("imageAtomicAdd", Feature.IMAGE_ATOMICS),
    ATOMIC_MIN("imageAtomicMin", Feature.IMAGE_ATOMICS),
    ATOMIC_MAX("imageAtomicMax", Feature.IMAGE_ATOMICS),
    ATOMIC_AND("imageAtomicAnd", Feature.IMAGE_ATOMICS),
    ATOMIC_OR("imageAtomicOr", Feature.IMAGE_ATOMICS),
    ATOMIC_XOR("imageAtomicXor", Feature.IMAGE_ATOMICS),
    ATOMIC_EXCHANGE("imageAtomicExchange", Feature.IMAGE_ATOMICS),
    ATOMIC_COMP_SWAP("imageAtomicCompSwap", Feature.IMAGE_ATOMICS);

    private final String spelling;
    private final Feature feature;

    ImageFunction(String spelling, Feature feature) {
        this.spelling = spelling;
        this.feature = feature;
    }

    public boolean isAtomic() {
        return feature == Feature.IMAGE_ATOMICS;
    }

    @Override
    public List<Overload> overloads() {
        List<Overload> overloads = new ArrayList<>();
        for (OpaqueTypes.Entry entry : OpaqueTypes.all()) {
            if (takes(entry.type())) {
                overloads.add(overload(entry.type()));
            }
        }
        return overloads;
    }

    private boolean takes(Opaque type) {
        if (this == SUBPASS_LOAD) {
            return type.isSubpassInput();
        }
        boolean integersOnly = isAtomic() && this != ATOMIC_EXCHANGE && this != ATOMIC_ADD;
        return type.isStorageImage()
                && (this != SAMPLES || type.image().multisampled())
                && !(integersOnly && type.sampled().isFloat());
    }

    private Overload overload(Opaque type) {
        List<Declaration> parameters = new ArrayList<>();
        parameters.add(Overload.parameter("image", type));
        boolean addresses = this != SIZE && this != SAMPLES;
        if (addresses && this != SUBPASS_LOAD) {
            parameters.add(Overload.parameter(
                    "P", Numeric.of(Scalar.INT, Math.min(type.image().coordinates(), 3))));
        }
        if (addresses && type.image().multisampled()) {
            parameters.add(Overload.parameter("sample", Numeric.INT));
        }
        Numeric data = Numeric.of(type.sampled(), isAtomic() ? 1 : 4);
        if (this == ATOMIC_COMP_SWAP) {
            parameters.add(Overload.parameter("compare", data));
        }
        if (this == STORE || isAtomic()) {
            parameters.add(Overload.parameter("data", data));
        }
        GlslType result = switch (this) {
            case SIZE -> Numeric.of(Scalar.INT, type.sizeWidth());
            case SAMPLES -> Numeric.INT;
            case STORE -> Special.VOID;
            default -> data;
        };
        Feature forFloats = this == ATOMIC_ADD ? Feature.FLOAT_ATOMICS : Feature.FLOAT_IMAGE_EXCHANGE;
        Feature needed = isAtomic() && type.sampled().isFloat() ? forFloats : feature;
        return new Overload(
                this,
                result,
                parameters,
                Set.of(needed),
                this == SUBPASS_LOAD ? Overload.FRAGMENT_ONLY : Overload.ALL_STAGES);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
