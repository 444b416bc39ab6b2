package shale.backend.spirv;

import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Writes sampling and the other image operations. */
final class Images {
    private final Code code;
    private final Module module;
    private final Types types;
    private final Accesses accesses;
    private final Values values;

    Images(Code code, Types types, Accesses accesses, Values values) {
        this.code = code;
        this.module = code.module;
        this.types = types;
        this.accesses = accesses;
        this.values = values;
    }

    Typed sample(Intrinsic access) {
        boolean compares = access.has(Role.REFERENCE);
        int[] operands = {sampledImage(access), real(access, Role.COORDINATE)};
        if (access.is(IntrinsicOp.QUERY_LOD)) {
            module.require(Capability.ImageQuery);
            return result(access, Spv.ImageQueryLod, BaseType.FLOAT, 2, operands);
        }
        boolean gathers = access.is(IntrinsicOp.GATHER);
        if (compares || gathers) {
            operands = followed(
                    operands,
                    compares ? real(access, Role.REFERENCE) : code.constants.uint(access.get(Attribute.COMPONENT)));
        }
        Spv opcode;
        if (gathers) {
            opcode = compares ? Spv.ImageDrefGather : Spv.ImageGather;
        } else if (access.needsQuad()) {
            opcode = compares ? Spv.ImageSampleDrefImplicitLod : Spv.ImageSampleImplicitLod;
        } else {
            opcode = compares ? Spv.ImageSampleDrefExplicitLod : Spv.ImageSampleExplicitLod;
        }
        return result(
                access,
                opcode,
                access.image().sampled(),
                compares && !gathers ? 1 : 4,
                followed(operands, optionalOperands(access)));
    }

    Typed read(Intrinsic access) {
        Type.Image image = access.image();
        boolean subpass = image.dimension() == Type.Dimension.SUBPASS;
        if (access.is(IntrinsicOp.IMAGE_LOAD) && image.format().isEmpty() && !subpass) {
            module.require(Capability.StorageImageReadWithoutFormat);
        }
        // A subpass input's coordinate is an offset from the fragment, and Vulkan allows only zero.
        int coordinate = subpass ? code.constants.of(BaseType.INT, 32, 0, 0) : integer(access, Role.COORDINATE);
        Spv opcode = access.is(IntrinsicOp.FETCH) && !subpass ? Spv.ImageFetch : Spv.ImageRead;
        return result(
                access, opcode, image.sampled(), 4, Code.prefixed(optionalOperands(access), image(access), coordinate));
    }

    void write(Intrinsic access) {
        if (access.image().format().isEmpty()) {
            module.require(Capability.StorageImageWriteWithoutFormat);
        }
        int texel = code.as(access.image().sampled(), values.of(access, Role.DATA));
        module.code.add(
                Spv.ImageWrite,
                Code.prefixed(optionalOperands(access), image(access), integer(access, Role.COORDINATE), texel));
    }

    Typed atomic(Intrinsic access) {
        BaseType base = access.image().sampled();
        int pointer = code.raw(
                Spv.ImageTexelPointer,
                types.pointer(StorageClass.Image, code.constants.type(base, 32, 1)),
                accesses.descriptor(resource(access)),
                integer(access, Role.COORDINATE),
                access.has(Role.SAMPLE) ? integer(access, Role.SAMPLE) : code.constants.uint(0));
        return accesses.atomic(access, accesses.markIfNonUniform(pointer, resource(access)), base);
    }

    Typed query(Intrinsic access) {
        module.require(Capability.ImageQuery);
        if (!access.is(IntrinsicOp.IMAGE_SIZE)) {
            return result(
                    access,
                    access.is(IntrinsicOp.IMAGE_LEVELS) ? Spv.ImageQueryLevels : Spv.ImageQuerySamples,
                    BaseType.INT,
                    1,
                    image(access));
        }
        Type.Image image = access.image();
        int width = image.coordinates() - (image.dimension() == Type.Dimension.CUBE ? 1 : 0);
        return hasLevels(image)
                ? result(
                        access,
                        Spv.ImageQuerySizeLod,
                        BaseType.INT,
                        width,
                        image(access),
                        access.has(Role.LOD) ? integer(access, Role.LOD) : code.constants.uint(0))
                : result(access, Spv.ImageQuerySize, BaseType.INT, width, image(access));
    }

    private static boolean hasLevels(Type.Image image) {
        return image.usage() != Type.Usage.STORAGE
                && !image.multisampled()
                && image.dimension() != Type.Dimension.BUFFER
                && image.dimension() != Type.Dimension.SUBPASS;
    }

    private Typed result(Intrinsic access, Spv opcode, BaseType base, int width, int... operands) {
        return code.narrowed(code.emit(opcode, base, access.bitSize(), width, operands), access.width());
    }

    /** A mask and the operands that it announces, or nothing. */
    private int[] optionalOperands(Intrinsic access) {
        int[] operands = {0};
        for (Role role : List.of(Role.BIAS, Role.LOD, Role.GRADIENT_X, Role.GRADIENT_Y, Role.OFFSET, Role.SAMPLE)) {
            if (access.has(role) && (role != Role.LOD || hasLevels(access.image()))) {
                boolean real = access.has(Role.SAMPLER) && role != Role.OFFSET;
                operands =
                        followed(operands, real ? real(access, role) : code.as(BaseType.INT, values.of(access, role)));
                operands[0] |= maskBit(access, role);
            }
        }
        return operands[0] == 0 ? new int[0] : operands;
    }

    private int maskBit(Intrinsic access, Role role) {
        if (role == Role.OFFSET && !(access.operand(role) instanceof Constant)) {
            if (!access.is(IntrinsicOp.GATHER)) {
                throw new Unsupported("a texel offset that is not constant");
            }
            module.require(Capability.ImageGatherExtended);
            return Enumerants.VARIABLE_OFFSET;
        }
        return role == Role.SAMPLE
                ? Enumerants.SAMPLE
                : role == Role.GRADIENT_Y ? 0 : 1 << Enumerants.IMAGE_OPERANDS.indexOf(role);
    }

    private static int[] followed(int[] operands, int... more) {
        return Code.prefixed(more, operands);
    }

    private int real(Intrinsic access, Role role) {
        return code.as(BaseType.FLOAT, values.of(access, role));
    }

    private int integer(Intrinsic access, Role role) {
        return code.asInteger(values.of(access, role));
    }

    private static Intrinsic resource(Intrinsic access) {
        return (Intrinsic) access.operand(Role.RESOURCE);
    }

    private int load(Intrinsic resource) {
        return accesses.markIfNonUniform(
                code.raw(Spv.Load, types.of(resource.variable().type(), Space.IMAGE), accesses.descriptor(resource)),
                resource);
    }

    private int image(Intrinsic access) {
        Type.Image image = access.image();
        int loaded = load(resource(access));
        return image.usage() == Type.Usage.COMBINED && image.dimension() != Type.Dimension.BUFFER
                ? accesses.markIfNonUniform(code.raw(Spv.Image, types.image(image), loaded), resource(access))
                : loaded;
    }

    private int sampledImage(Intrinsic access) {
        if (access.image().usage() == Type.Usage.COMBINED) {
            return load(resource(access));
        }
        Intrinsic sampler = (Intrinsic) access.operand(Role.SAMPLER);
        int pair = code.raw(Spv.SampledImage, types.sampledImage(access.image()), image(access), load(sampler));
        return accesses.markIfNonUniform(pair, sampler.get(Attribute.NON_UNIFORM) != 0 ? sampler : resource(access));
    }
}
