package shale.frontend.spirv;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Translates sampling and the other image instructions. */
final class Images {
    /** Extension, visibility and caching hints in an image operand mask, none of which takes an operand or changes a result. */
    private static final int HINTS = 0x7c00;

    private final Translation translation;
    private final Terms terms;
    private final Memory memory;
    private final Builder builder;

    /** The optional operands of an instruction, by role, and the id of a gather's four offsets or else 0. */
    private record Extras(Map<Role, Value> operands, int offsets) {}

    Images(Translation translation, Terms terms, Memory memory) {
        this.translation = translation;
        this.terms = terms;
        this.memory = memory;
        builder = translation.builder;
    }

    Term handle(Statement statement) {
        Term.Pointer image = pair(statement).image();
        return switch (statement.opcode()) {
            case SampledImage ->
                new Term.Sampled(image, terms.get(statement.get(1)).as(Term.Pointer.class));
            case ImageTexelPointer ->
                new Term.Texel(image, () -> terms.value(statement.get(1)), () -> terms.value(statement.get(2)));
            default -> image;
        };
    }

    private Term.Sampled pair(Statement statement) {
        Term term = terms.get(statement.get(0));
        return term instanceof Term.Pointer combined
                ? new Term.Sampled(combined, combined)
                : term.as(Term.Sampled.class);
    }

    private static Type.Image typeOf(Intrinsic resource) {
        return (Type.Image) resource.variable().type();
    }

    Intrinsic.Draft atomic(Term.Texel texel) {
        Intrinsic image = memory.resource(texel.image());
        Intrinsic.Draft draft =
                onTexel(IntrinsicOp.IMAGE_ATOMIC, image, texel.coordinate().get());
        return typeOf(image).multisampled()
                ? draft.with(Role.SAMPLE, texel.sample().get())
                : draft;
    }

    private Intrinsic.Draft onTexel(IntrinsicOp op, Intrinsic image, Value coordinate) {
        Type.Image type = typeOf(image);
        Value kept = first(coordinate, type.dimension() == Type.Dimension.CUBE ? 3 : type.coordinates());
        Intrinsic.Draft draft =
                Intrinsic.of(op).with(Role.RESOURCE, image).with(Role.COORDINATE, translation.integer32(kept));
        return op.has(Attribute.ACCESS)
                ? draft.with(Attribute.ACCESS, image.variable().flags() & Access.ALL)
                : draft;
    }

    void write(Statement statement) {
        Value texel = terms.value(statement.get(2));
        Value[] padded = new Value[4];
        Arrays.setAll(
                padded,
                i -> i < texel.width() ? builder.component(texel, i) : translation.shader.constant(texel.bitSize(), 0));
        Intrinsic.Draft draft = onTexel(
                IntrinsicOp.IMAGE_STORE, memory.resource(pair(statement).image()), terms.value(statement.get(1)));
        extras(statement, 3).operands().forEach(draft::with);
        builder.emit(draft.with(Role.DATA, builder.vector(padded)));
    }

    Value read(Statement statement) {
        Type.Vector type = translation.types.vector(statement.type());
        Intrinsic image = memory.resource(pair(statement).image());
        Value result = switch (statement.opcode()) {
            case ImageQuerySize, ImageQuerySizeLod -> {
                Intrinsic.Draft draft = Intrinsic.of(IntrinsicOp.IMAGE_SIZE).with(Role.RESOURCE, image);
                yield builder.emit(
                        statement.size() > 1 ? draft.with(Role.LOD, terms.value(statement.get(1))) : draft,
                        32,
                        type.width());
            }
            case ImageQueryLevels ->
                builder.emit(Intrinsic.of(IntrinsicOp.IMAGE_LEVELS).with(Role.RESOURCE, image), 32, 1);
            case ImageQuerySamples ->
                builder.emit(Intrinsic.of(IntrinsicOp.IMAGE_SAMPLES).with(Role.RESOURCE, image), 32, 1);
            case ImageQueryLod ->
                builder.emit(
                        sampling(
                                IntrinsicOp.QUERY_LOD,
                                statement,
                                image,
                                first(
                                        terms.value(statement.get(1)),
                                        typeOf(image).dimension().coordinates())),
                        32,
                        2);
            case ImageFetch, ImageRead -> fetch(statement, image);
            case ImageGather, ImageDrefGather -> gather(statement, image);
            default -> sample(statement, image);
        };
        Value kept = first(result, type.width());
        return type.bitSize() == 32
                ? kept
                : builder.op(type.base() == BaseType.FLOAT ? Op.F2F : Op.U2U, type.bitSize(), kept);
    }

    private Value fetch(Statement statement, Intrinsic image) {
        Map<Role, Value> extras = extras(statement, 2).operands();
        Value coordinate = terms.value(statement.get(1));
        Value offset = extras.remove(Role.OFFSET);
        if (offset != null) {
            Value[] moved = builder.components(coordinate);
            for (int i = 0; i < offset.width(); i++) {
                moved[i] = builder.op(Op.IADD, moved[i], builder.component(offset, i));
            }
            coordinate = builder.vector(moved);
        }
        Intrinsic.Draft draft = onTexel(
                typeOf(image).usage() == Type.Usage.STORAGE ? IntrinsicOp.IMAGE_LOAD : IntrinsicOp.FETCH,
                image,
                coordinate);
        extras.forEach(draft::with);
        return builder.emit(draft, 32, 4);
    }

    private Value sample(Statement statement, Intrinsic image) {
        String name = statement.opcode().name();
        boolean compares = name.contains("Dref");
        int width = typeOf(image).coordinates();
        Value given = terms.value(statement.get(1));
        UnaryOperator<Value> project = value -> name.contains("Proj")
                ? builder.op(Op.FDIV, value, builder.component(given, Objects.checkIndex(width, given.width())))
                : value;
        Intrinsic.Draft draft = sampling(IntrinsicOp.SAMPLE, statement, image, project.apply(first(given, width)));
        if (compares) {
            draft.with(Role.REFERENCE, project.apply(terms.value(statement.get(2))));
        }
        extras(statement, compares ? 3 : 2).operands().forEach(draft::with);
        return builder.emit(draft, 32, compares ? 1 : 4);
    }

    private Value gather(Statement statement, Intrinsic image) {
        Intrinsic.Draft draft = sampling(
                IntrinsicOp.GATHER,
                statement,
                image,
                first(terms.value(statement.get(1)), typeOf(image).coordinates()));
        if (statement.opcode() == Spv.ImageDrefGather) {
            draft.with(Role.REFERENCE, terms.value(statement.get(2)));
        } else {
            draft.with(Attribute.COMPONENT, translation.module.constant(statement.get(2)));
        }
        Extras extras = extras(statement, 3);
        extras.operands().forEach(draft::with);
        if (extras.offsets() == 0) {
            return builder.emit(draft, 32, 4);
        }
        // Each offset picks the texel that a plain gather puts last.
        return builder.vector(terms.get(extras.offsets())
                .leaves()
                .map(offset -> builder.component(builder.emit(draft.with(Role.OFFSET, offset), 32, 4), 3))
                .toArray(Value[]::new));
    }

    private Intrinsic.Draft sampling(IntrinsicOp op, Statement statement, Intrinsic image, Value coordinate) {
        Term.Sampled pair = pair(statement);
        return Intrinsic.of(op)
                .with(Role.RESOURCE, image)
                .with(Role.SAMPLER, pair.sampler().equals(pair.image()) ? image : memory.resource(pair.sampler()))
                .with(Role.COORDINATE, coordinate);
    }

    private Extras extras(Statement statement, int at) {
        int mask = statement.get(at, 0) & ~HINTS;
        if (Integer.compareUnsigned(mask, 2 * Enumerants.SAMPLE) >= 0) {
            throw Refusal.unsupported("an image operand of " + statement);
        }
        Map<Role, Value> operands = new EnumMap<>(Role.class);
        int next = at + 1;
        for (int bit = 0; bit < Enumerants.IMAGE_OPERANDS.size(); bit++) {
            Role role = Enumerants.IMAGE_OPERANDS.get(bit);
            if ((mask >> bit & 1) != 0) {
                operands.put(role, terms.value(statement.get(next++)));
                if (role == Role.GRADIENT_X) {
                    operands.put(Role.GRADIENT_Y, terms.value(statement.get(next++)));
                }
            }
        }
        int offsets = (mask & Enumerants.CONSTANT_OFFSETS) == 0 ? 0 : statement.get(next++);
        if ((mask & Enumerants.SAMPLE) != 0) {
            operands.put(Role.SAMPLE, terms.value(statement.get(next)));
        }
        return new Extras(operands, offsets);
    }

    /** SPIR-V lets a coordinate have more components than are needed. */
    private Value first(Value vector, int count) {
        return builder.swizzle(
                vector,
                IntStream.range(0, Objects.checkIndex(count, vector.width() + 1))
                        .toArray());
    }
}
