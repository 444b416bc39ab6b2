package shale.backend.spirv;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Deref;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.ir.core.analysis.Alignment;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.GlslStd;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Writes the accesses through derefs, each with one access chain from its variable or address. */
final class Accesses {
    private final Code code;
    private final Module module;
    private final Types types;
    private final Interface variables;
    private final Values values;
    private final Map<Type, Integer> pointees = new HashMap<>();

    Accesses(Code code, Types types, Interface variables, Values values) {
        this.code = code;
        this.module = code.module;
        this.types = types;
        this.variables = variables;
        this.values = values;
    }

    Typed load(Intrinsic load) {
        Type.Vector type = (Type.Vector) load.deref().type();
        int id = code.raw(
                Spv.Load, types.of(type, load.deref().space()), withMemoryAccess(load, 0, pointer(load.deref())));
        return new Typed(id, type.base(), type.bitSize(), type.width());
    }

    void store(Intrinsic store) {
        Deref deref = store.deref();
        Type.Vector type = (Type.Vector) deref.type();
        Typed data = values.of(store, Role.DATA);
        int mask = store.get(Attribute.WRITE_MASK);
        if (mask == (1 << type.width()) - 1) {
            module.code.add(Spv.Store, withMemoryAccess(store, 0, pointer(deref), code.as(type.base(), data)));
            return;
        }
        for (int i = 0; i < type.width(); i++) {
            if ((mask >> i & 1) != 0) {
                int pointer = chain(deref, types.of(type.element(), deref.space()), code.constants.uint(i));
                module.code.add(
                        Spv.Store, withMemoryAccess(store, i, pointer, code.as(type.base(), code.component(data, i))));
            }
        }
    }

    private static int[] withMemoryAccess(Intrinsic access, int component, int... operands) {
        Deref deref = access.deref();
        if (deref.space() != Space.GLOBAL) {
            return operands;
        }
        int bytes = ((Type.Vector) deref.type()).bitSize() / Byte.SIZE;
        int alignment = component == 0
                ? Math.max(bytes, Math.min(16, Alignment.of(deref).bytes()))
                : bytes;
        boolean shared = (access.get(Attribute.ACCESS) & (Access.VOLATILE | Access.COHERENT)) != 0;
        return Code.prefixed(new int[] {Enumerants.ALIGNED | (shared ? Enumerants.VOLATILE : 0), alignment}, operands);
    }

    Typed atomic(Intrinsic atomic, int pointer, BaseType base) {
        AtomicOp op = atomic.get(Attribute.ATOMIC, AtomicOp.class);
        int bitSize = atomic.bitSize();
        if (op == AtomicOp.FLOAT_ADD) {
            module.require(bitSize == 64 ? Capability.AtomicFloat64AddEXT : Capability.AtomicFloat32AddEXT);
        } else if (bitSize == 64) {
            module.require(Capability.Int64Atomics);
        }
        int scope = scope(atomic.space() == Space.SHARED ? Scope.WORKGROUP : Scope.DEVICE);
        int relaxed = code.constants.uint(0);
        int data = code.as(base, values.of(atomic, Role.DATA));
        int[] operands = atomic.has(Role.EXPECTED)
                ? new int[] {pointer, scope, relaxed, relaxed, data, code.as(base, values.of(atomic, Role.EXPECTED))}
                : new int[] {pointer, scope, relaxed, data};
        return code.emit(Objects.requireNonNull(Enumerants.ATOMICS.get(op)), base, bitSize, 1, operands);
    }

    int scope(Scope scope) {
        return code.constants.uint(Objects.requireNonNull(Enumerants.SCOPES.get(scope)));
    }

    Typed arrayLength(Deref array) {
        Deref block = array.parent();
        if (!(array.link() instanceof Deref.Member member) || block == null || block.parent() != null) {
            throw new Unsupported("the length of an array that is no member of a block");
        }
        int type = variables.of(Objects.requireNonNull(block.variable())).type();
        return code.emit(Spv.ArrayLength, BaseType.UINT, 32, 1, chain(block, type), member.index());
    }

    Typed interpolate(Intrinsic access) {
        module.require(Capability.InterpolationFunction);
        int pointer = pointer(access.deref());
        if (access.has(Role.OFFSET)) {
            return code.emit(
                    GlslStd.InterpolateAtOffset,
                    BaseType.FLOAT,
                    access.bitSize(),
                    access.width(),
                    pointer,
                    code.as(BaseType.FLOAT, values.of(access, Role.OFFSET)));
        }
        return access.has(Role.SAMPLE)
                ? code.emit(
                        GlslStd.InterpolateAtSample,
                        BaseType.FLOAT,
                        access.bitSize(),
                        access.width(),
                        pointer,
                        code.asInteger(values.of(access, Role.SAMPLE)))
                : code.emit(GlslStd.InterpolateAtCentroid, BaseType.FLOAT, access.bitSize(), access.width(), pointer);
    }

    Typed builtIn(Intrinsic load) {
        BuiltIn input = load.get(Attribute.BUILT_IN, BuiltIn.class);
        Type.Vector scalar = new Type.Vector(input.base(), input.base() == BaseType.BOOL ? 1 : 32, 1);
        Type type = switch (input) {
            case CLIP_DISTANCE, CULL_DISTANCE, SAMPLE_MASK ->
                new Type.Array(scalar, componentsRead(load.shader(), input), 0);
            default -> new Type.Vector(input.base(), scalar.bitSize(), input.components());
        };
        int scalarType = types.of(scalar, Space.LOCAL);
        int pointer = variables.of(input, type).id();
        if (!type.equals(scalar)) {
            pointer = code.raw(
                    Spv.AccessChain,
                    types.pointer(StorageClass.Input, scalarType),
                    pointer,
                    code.constants.uint(load.get(Attribute.COMPONENT)));
        }
        Typed value = code.emit(Spv.Load, scalar.base(), scalar.bitSize(), 1, pointer);
        return input.base() == BaseType.BOOL ? code.sized(value, load.bitSize()) : value;
    }

    private static int componentsRead(Shader shader, BuiltIn input) {
        int[] count = {0};
        shader.body().walk(instruction -> {
            if (instruction instanceof Intrinsic load
                    && load.is(IntrinsicOp.LOAD_BUILT_IN)
                    && load.get(Attribute.BUILT_IN) == input.ordinal()) {
                count[0] = Math.max(count[0], load.get(Attribute.COMPONENT) + 1);
            }
        });
        return count[0];
    }

    int pointer(Deref deref) {
        return chain(deref, types.of(deref.type(), deref.space()));
    }

    /** A pointer to one descriptor. */
    int descriptor(Intrinsic resource) {
        return descend(resource, variables.of(resource.variable()).type(), new int[0]);
    }

    private int chain(Deref deref, int pointee, int... further) {
        int[] indices = further;
        Deref link = deref;
        for (;
                link.link() instanceof Deref.Member || link.link() instanceof Deref.Element;
                link = (Deref) link.operand(0)) {
            indices = Code.prefixed(
                    indices,
                    link.link() instanceof Deref.Member member
                            ? code.constants.uint(member.index())
                            : code.asInteger(values.of(link.index())));
        }
        if (!(link.link() instanceof Deref.Root root)) {
            return select(fromAddress(link), StorageClass.PhysicalStorageBuffer, pointee, indices);
        }
        if (link.operandCount() > 0) {
            return descend((Intrinsic) link.operand(0), pointee, indices);
        }
        Interface.Declared variable = variables.of(root.variable());
        return select(variable.id(), variable.storage(), pointee, indices);
    }

    private int descend(Intrinsic resource, int pointee, int[] indices) {
        Interface.Declared variable = variables.of(resource.variable());
        if (!((Placement.Descriptor) resource.variable().placement()).arrayed()) {
            return select(variable.id(), variable.storage(), pointee, indices);
        }
        int index = code.asInteger(values.of(resource, Role.INDEX));
        return markIfNonUniform(
                select(variable.id(), variable.storage(), pointee, Code.prefixed(indices, index)), resource);
    }

    /** Marks whatever comes of a descriptor whose index may differ between lanes. */
    int markIfNonUniform(int id, Intrinsic resource) {
        if (resource.get(Attribute.NON_UNIFORM) != 0) {
            module.require(Capability.ShaderNonUniform);
            module.require(
                    switch (DescriptorKind.of(resource.variable())) {
                        case SAMPLER, COMBINED_IMAGE_SAMPLER, SAMPLED_IMAGE ->
                            Capability.SampledImageArrayNonUniformIndexing;
                        case STORAGE_IMAGE -> Capability.StorageImageArrayNonUniformIndexing;
                        case UNIFORM_TEXEL_BUFFER -> Capability.UniformTexelBufferArrayNonUniformIndexing;
                        case STORAGE_TEXEL_BUFFER -> Capability.StorageTexelBufferArrayNonUniformIndexing;
                        case UNIFORM_BUFFER -> Capability.UniformBufferArrayNonUniformIndexing;
                        case STORAGE_BUFFER -> Capability.StorageBufferArrayNonUniformIndexing;
                        case INPUT_ATTACHMENT -> Capability.InputAttachmentArrayNonUniformIndexing;
                    });
            module.decorate(id, Decoration.NonUniform);
        }
        return id;
    }

    private int select(int base, StorageClass storage, int pointee, int[] indices) {
        return indices.length == 0
                ? base
                : code.raw(Spv.AccessChain, types.pointer(storage, pointee), Code.prefixed(indices, base));
    }

    private int fromAddress(Deref link) {
        module.require(Capability.PhysicalStorageBufferAddresses);
        int pointee = pointees.computeIfAbsent(
                link.type(),
                type -> type instanceof Type.Struct
                        ? types.block(type, Space.GLOBAL, Decoration.Block, 0)
                        : types.of(type, Space.GLOBAL));
        return code.raw(Spv.ConvertUToPtr, types.pointer(StorageClass.PhysicalStorageBuffer, pointee), address(link));
    }

    private int address(Deref link) {
        Deref parent = link.parent();
        if (parent == null) {
            return code.as(BaseType.UINT, values.of(link.operand(0)));
        }
        if (!(link.link() instanceof Deref.Step)) {
            throw new Unsupported("a cast of part of a variable");
        }
        int index = code.emit(Spv.SConvert, BaseType.UINT, 64, 1, code.asInteger(values.of(link.index())))
                .id();
        int distance = code.emit(
                        Spv.IMul,
                        BaseType.UINT,
                        64,
                        1,
                        index,
                        code.constants.of(BaseType.UINT, 64, Alignment.stride(link)))
                .id();
        return code.emit(Spv.IAdd, BaseType.UINT, 64, 1, address(parent), distance)
                .id();
    }
}
