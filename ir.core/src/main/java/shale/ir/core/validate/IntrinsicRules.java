package shale.ir.core.validate;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;

/** Checks an intrinsic's operands, attributes and result. */
final class IntrinsicRules {
    private static final Set<IntrinsicOp> FRAGMENT_ONLY = Set.of(
            IntrinsicOp.INTERPOLATE_DEREF,
            IntrinsicOp.INTERPOLATE_INPUT,
            IntrinsicOp.TERMINATE,
            IntrinsicOp.DEMOTE,
            IntrinsicOp.IS_HELPER);

    private IntrinsicRules() {}

    static void check(Intrinsic intrinsic, Stage stage) {
        IntrinsicOp op = intrinsic.op();
        Broken.unless(
                op.hasResult() == (intrinsic.width() != 0),
                op.hasResult() ? "this needs a result" : "this has no result");
        Broken.unless(stage == Stage.FRAGMENT || !FRAGMENT_ONLY.contains(op), "this is for fragment shaders only");
        for (Role role : Role.values()) {
            if (intrinsic.has(role) ? !op.allows(role) : op.requires(role)) {
                throw new Broken(op.mnemonic() + (intrinsic.has(role) ? " takes no " : " needs its ") + name(role));
            }
            if (intrinsic.has(role)) {
                checkOperand(intrinsic, role, intrinsic.operand(role));
            }
        }
        checkAttributes(intrinsic);
        Broken.unless(
                op != IntrinsicOp.STORE_BUILT_IN
                        || intrinsic.get(Attribute.BUILT_IN, BuiltIn.class).isOutputOf(stage),
                "this stage has no such output");
        if (intrinsic.has(Role.DEREF)) {
            checkDerefAccess(intrinsic);
        } else if (intrinsic.has(Role.RESOURCE) && !intrinsic.has(Role.ADDRESS) && op != IntrinsicOp.BUFFER_SIZE) {
            checkImageAccess(intrinsic);
        } else if (intrinsic.has(Role.RESOURCE)) {
            Broken.unless(intrinsic.variable().space().isBuffer(), "the resource must be a buffer");
        }
        Space space = intrinsic.space();
        Broken.unless(space == null || !space.isReadOnly() || !intrinsic.has(Role.DATA), "this memory is read-only");
        checkResult(intrinsic);
    }

    private static void checkOperand(Intrinsic intrinsic, Role role, Value operand) {
        boolean resource = role == Role.RESOURCE || role == Role.SAMPLER;
        if (operand instanceof Deref != (role == Role.DEREF) || operand.is(IntrinsicOp.RESOURCE) != resource) {
            throw new Broken("the " + name(role) + " is the wrong kind of value");
        }
        switch (role) {
            case ADDRESS -> Broken.unlessShape(operand, intrinsic.space() == Space.GLOBAL ? 64 : 32, 1, "the address");
            case INDEX, REFERENCE, BIAS, LOD, SAMPLE -> Broken.unlessShape(operand, 32, 1, name(role));
            case CONDITION -> Broken.unlessBoolean(operand, "the condition");
            case EXPECTED -> Broken.unlessShape(operand, intrinsic.bitSize(), 1, "the expected value");
            default -> {}
        }
    }

    private static void checkAttributes(Intrinsic intrinsic) {
        IntrinsicOp op = intrinsic.op();
        for (Attribute attribute : Attribute.values()) {
            int value = op.has(attribute) ? intrinsic.get(attribute) : 0;
            if (value < 0
                    || (!attribute.choices().isEmpty()
                            && value >= attribute.choices().size())) {
                throw new Broken("the " + name(attribute) + " is out of range");
            }
        }
        if (op.has(Attribute.ALIGN_MUL)) {
            Broken.unlessAligned(intrinsic.get(Attribute.ALIGN_MUL), intrinsic.get(Attribute.ALIGN_OFFSET));
            Value data = intrinsic.has(Role.DATA) ? intrinsic.operand(Role.DATA) : intrinsic;
            Broken.unless(data.bitSize() > 1, "memory holds no 1-bit values");
        }
        if (op.has(Attribute.LOCATION)) {
            DeclarationRules.checkSlot(intrinsic.get(Attribute.LOCATION), intrinsic.get(Attribute.COMPONENT));
        }
        if (op.has(Attribute.BUILT_IN)) {
            Broken.unless(
                    intrinsic.get(Attribute.COMPONENT)
                            < intrinsic.get(Attribute.BUILT_IN, BuiltIn.class).components(),
                    "the built-in has no such component");
        }
        if (op.has(Attribute.ATOMIC)) {
            Broken.unless(
                    intrinsic.has(Role.EXPECTED)
                            == (intrinsic.get(Attribute.ATOMIC, AtomicOp.class) == AtomicOp.COMPARE_EXCHANGE),
                    "an expected value goes with compare_exchange alone");
            Broken.unlessShape(intrinsic.operand(Role.DATA), intrinsic.bitSize(), 1, "the data");
        }
        if (op.has(Attribute.OPERATION)) {
            Op combiner = intrinsic.get(Attribute.OPERATION, Op.class);
            Broken.unless(
                    combiner.isPerComponent()
                            && combiner.semantics().operands().size() == 2
                            && combiner.result().tied()
                            && combiner.result().allows(intrinsic.bitSize()),
                    "the operation cannot combine these lanes");
        }
    }

    private static void checkDerefAccess(Intrinsic intrinsic) {
        Type type = intrinsic.deref().type();
        if (intrinsic.is(IntrinsicOp.ARRAY_LENGTH)) {
            Broken.unless(
                    type instanceof Type.Array array
                            && array.stride() > 0
                            && intrinsic.deref().space().isBuffer(),
                    "the deref must be an array in a buffer");
            return;
        }
        if (!(type instanceof Type.Vector vector)) {
            throw new Broken("only a vector or a scalar can be accessed at once");
        }
        Value data = intrinsic.has(Role.DATA) ? intrinsic.operand(Role.DATA) : intrinsic;
        Broken.unlessShape(data, vector.bitSize(), vector.width(), "the data");
        Broken.unless(
                !intrinsic.is(IntrinsicOp.STORE_DEREF) || intrinsic.get(Attribute.WRITE_MASK) < 1 << vector.width(),
                "the write mask names a component that is not there");
        Broken.unless(
                !intrinsic.is(IntrinsicOp.INTERPOLATE_DEREF) || intrinsic.space() == Space.INPUT,
                "only an input can be interpolated");
    }

    private static void checkImageAccess(Intrinsic intrinsic) {
        if (!(intrinsic.variable().type() instanceof Type.Image image) || image.usage() == Type.Usage.SAMPLER) {
            throw new Broken("the resource must be an image");
        }
        if (intrinsic.has(Role.SAMPLER)) {
            Broken.unless(
                    ((Intrinsic) intrinsic.operand(Role.SAMPLER)).variable().type() instanceof Type.Image sampler
                            && (sampler.usage() == Type.Usage.SAMPLER || sampler.usage() == Type.Usage.COMBINED),
                    "the sampler must be one");
        }
        int axes = image.dimension().coordinates();
        if (intrinsic.has(Role.COORDINATE)) {
            boolean layerless = intrinsic.is(IntrinsicOp.QUERY_LOD)
                    || (image.dimension() == Type.Dimension.CUBE && !intrinsic.has(Role.SAMPLER));
            Broken.unlessShape(
                    intrinsic.operand(Role.COORDINATE), 32, layerless ? axes : image.coordinates(), "the coordinate");
        }
        for (Role role : List.of(Role.GRADIENT_X, Role.GRADIENT_Y, Role.OFFSET)) {
            if (intrinsic.has(role)) {
                Broken.unlessShape(intrinsic.operand(role), 32, axes, name(role));
            }
        }
        Broken.unless(intrinsic.has(Role.GRADIENT_X) == intrinsic.has(Role.GRADIENT_Y), "gradients come in pairs");
    }

    private static void checkResult(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case RESOURCE ->
                Broken.unless(
                        intrinsic.variable().placement() instanceof Placement.Descriptor,
                        "the variable has no descriptor");
            case LOAD_INPUT, INTERPOLATE_INPUT, ARRAY_LENGTH, BUFFER_SIZE, IMAGE_LEVELS, IMAGE_SAMPLES ->
                Broken.unlessShape(intrinsic, 32, 1, "the result");
            case STORE_OUTPUT, STORE_BUILT_IN -> Broken.unlessShape(intrinsic.operand(Role.DATA), 32, 1, "the data");
            case LOAD_BUILT_IN -> {
                if (intrinsic.get(Attribute.BUILT_IN, BuiltIn.class).base() == BaseType.BOOL) {
                    Broken.unlessBoolean(intrinsic, "the result");
                } else {
                    Broken.unlessShape(intrinsic, 32, 1, "the result");
                }
            }
            case IS_HELPER, ELECT, VOTE_ANY, VOTE_ALL -> Broken.unlessBoolean(intrinsic, "the result");
            case BALLOT -> Broken.unlessShape(intrinsic, 32, 4, "the result");
            case CLOCK -> Broken.unlessShape(intrinsic, 64, 1, "the result");
            case SAMPLE, GATHER, FETCH, IMAGE_LOAD, QUERY_LOD, IMAGE_SIZE ->
                Broken.unless(intrinsic.width() <= 4 && intrinsic.bitSize() >= 16, "an image gives no such result");
            default -> {
                if (intrinsic.op().hasResult() && intrinsic.has(Role.DATA)) {
                    Broken.unlessShape(
                            intrinsic.operand(Role.DATA), intrinsic.bitSize(), intrinsic.width(), "the data");
                }
            }
        }
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
