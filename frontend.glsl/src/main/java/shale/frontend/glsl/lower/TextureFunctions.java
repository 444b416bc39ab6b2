package shale.frontend.glsl.lower;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import shale.frontend.glsl.builtin.TextureFunction;
import shale.frontend.glsl.type.Opaque;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** The functions on samplers. */
final class TextureFunctions {
    private final BuiltInCall call;
    private final Builder builder;
    private final Intrinsic image;
    private final Intrinsic sampler;
    private final Type.Image type;

    TextureFunctions(BuiltInCall call) {
        this.call = call;
        builder = call.builder();
        Datum handle = call.arguments().get(0);
        Places places = call.lowering().places;
        image = places.resource(
                handle instanceof Datum.Sampled pair ? pair.image() : Constructions.descriptors(handle));
        sampler = handle instanceof Datum.Sampled pair ? places.resource(pair.sampler()) : image;
        type = ((Opaque) call.overload().parameters().get(0).type()).image();
    }

    Value lower(TextureFunction function) {
        return switch (function.kind()) {
            case SAMPLE -> sample(function);
            case GATHER -> gather();
            case FETCH -> fetch();
            case SIZE ->
                builder.emit(
                        with(on(IntrinsicOp.IMAGE_SIZE), Role.LOD, "lod"),
                        32,
                        call.result().rows());
            case LEVELS -> builder.emit(on(IntrinsicOp.IMAGE_LEVELS), 32, 1);
            case SAMPLES -> builder.emit(on(IntrinsicOp.IMAGE_SAMPLES), 32, 1);
            case QUERY_LOD -> builder.emit(sampling(IntrinsicOp.QUERY_LOD, call.value("P")), 32, 2);
        };
    }

    private Intrinsic.Draft on(IntrinsicOp op) {
        return Intrinsic.of(op).with(Role.RESOURCE, image);
    }

    private Intrinsic.Draft with(Intrinsic.Draft draft, Role role, String parameter) {
        return call.has(parameter) ? draft.with(role, call.value(parameter)) : draft;
    }

    private Intrinsic.Draft sampling(IntrinsicOp op, Value coordinate) {
        return on(op).with(Role.SAMPLER, sampler).with(Role.COORDINATE, coordinate);
    }

    private Value sample(TextureFunction function) {
        Value given = call.value("P");
        UnaryOperator<Value> project = value -> function.isProjected()
                ? builder.op(Op.FDIV, value, builder.component(given, given.width() - 1))
                : value;
        Intrinsic.Draft draft = sampling(
                IntrinsicOp.SAMPLE,
                project.apply(builder.swizzle(
                        given, IntStream.range(0, type.coordinates()).toArray())));
        if (type.shadow()) {
            draft.with(
                    Role.REFERENCE,
                    call.has("compare")
                            ? call.value("compare")
                            : project.apply(builder.component(given, Math.max(2, type.coordinates()))));
        }
        if (builder.shader().stage() != Stage.FRAGMENT && !call.has("dPdx")) {
            draft.with(Role.LOD, builder.int32(0));
        }
        with(draft, Role.LOD, "lod");
        with(draft, Role.BIAS, "bias");
        with(draft, Role.GRADIENT_X, "dPdx");
        with(draft, Role.GRADIENT_Y, "dPdy");
        Value texel = builder.emit(with(draft, Role.OFFSET, "offset"), 32, type.shadow() ? 1 : 4);
        // The old shadow functions give the result as a luminance.
        return texel.width() == call.result().rows()
                ? texel
                : builder.vector(texel, texel, texel, builder.floatLike(texel, 1));
    }

    private Value gather() {
        Intrinsic.Draft draft = with(sampling(IntrinsicOp.GATHER, call.value("P")), Role.REFERENCE, "compare");
        if (call.has("comp")) {
            draft.with(Attribute.COMPONENT, (int) ((Constant) call.value("comp")).bits() & 3);
        }
        if (!call.has("offsets")) {
            return builder.emit(with(draft, Role.OFFSET, "offset"), 32, 4);
        }
        // Each offset picks the texel that a plain gather puts last.
        return builder.vector(call.arguments().get(call.overload().indexOf("offsets")).parts().stream()
                .map(offset -> builder.component(builder.emit(draft.with(Role.OFFSET, offset.value()), 32, 4), 3))
                .toArray(Value[]::new));
    }

    private Value fetch() {
        Value coordinate = call.value("P");
        if (call.has("offset")) {
            Value[] moved = builder.components(coordinate);
            Value offset = call.value("offset");
            for (int i = 0; i < offset.width(); i++) {
                moved[i] = builder.op(Op.IADD, moved[i], builder.component(offset, i));
            }
            coordinate = builder.vector(moved);
        }
        return builder.emit(
                with(
                        with(on(IntrinsicOp.FETCH).with(Role.COORDINATE, coordinate), Role.LOD, "lod"),
                        Role.SAMPLE,
                        "sample"),
                32,
                4);
    }
}
