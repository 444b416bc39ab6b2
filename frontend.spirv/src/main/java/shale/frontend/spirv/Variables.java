package shale.frontend.spirv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Deref;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.ir.core.library.Invocations;
import shale.ir.core.library.Subgroups;
import shale.ir.core.variable.SlotMap;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Declares variables. A built-in input becomes a local variable that starts with its value. */
final class Variables {
    private final Translation translation;
    private final Decorations decorations;
    private final Shader shader;
    private final Builder builder;
    private final Types types;

    Variables(Translation translation) {
        this.translation = translation;
        decorations = translation.module.decorations;
        shader = translation.shader;
        builder = translation.builder;
        types = translation.types;
    }

    Term.Pointer declare(Statement variable) {
        int type =
                translation.module.definition(variable.type(), Spv.TypePointer).get(1);
        StorageClass storage = StorageClass.of(variable.get(0));
        if (storage == null || storage == StorageClass.Image || storage == StorageClass.PhysicalStorageBuffer) {
            throw Refusal.unsupported("a variable of storage class " + variable.get(0));
        }
        String name = decorations.name(variable.result(), Decorations.WHOLE);
        Term.Storage declared = switch (storage) {
            case Input, Output ->
                declareInterface(variable.result(), type, storage == StorageClass.Input ? Space.INPUT : Space.OUTPUT);
            case UniformConstant, Uniform, StorageBuffer -> declareDescriptor(variable.result(), type, storage);
            case PushConstant ->
                whole(shader.addVariable(name, Space.PUSH_CONSTANT, types.convert(type, true), Placement.INTERNAL));
            default ->
                whole(shader.addVariable(
                        name,
                        storage == StorageClass.Workgroup ? Space.SHARED : Space.LOCAL,
                        types.convert(type, false),
                        Placement.INTERNAL));
        };
        return new Term.Pointer(declared, List.of(), type, false);
    }

    private static Term.Storage whole(Variable variable) {
        return new Term.Whole(variable, List.of());
    }

    private Term.Storage declareDescriptor(int id, int typeId, StorageClass storage) {
        Type type = types.convert(typeId, storage != StorageClass.UniformConstant);
        List<Integer> lengths = new ArrayList<>();
        SpecExpression symbolicCount = null;
        int innerId = typeId;
        for (; type instanceof Type.Array array; type = array.element()) {
            if (!lengths.isEmpty() && (symbolicCount != null || array.symbolicLength() != null)) {
                throw Refusal.unsupported("an array of arrays of descriptors with a specialized length");
            }
            lengths.add(array.length());
            symbolicCount = array.symbolicLength();
            innerId = types.part(innerId, 0);
        }
        Space space = storage == StorageClass.UniformConstant
                ? Space.IMAGE
                : storage == StorageClass.StorageBuffer || decorations.has(innerId, Decoration.BufferBlock)
                        ? Space.STORAGE_BUFFER
                        : Space.UNIFORM_BUFFER;
        Map<Decoration, Integer> own = decorations.of(id);
        Placement placement = new Placement.Descriptor(
                own.getOrDefault(Decoration.DescriptorSet, 0),
                own.getOrDefault(Decoration.Binding, 0),
                lengths.stream().reduce(1, Math::multiplyExact),
                symbolicCount,
                !lengths.isEmpty(),
                own.getOrDefault(Decoration.InputAttachmentIndex, 0));
        Variable variable = shader.addVariable(decorations.name(id, Decorations.WHOLE), space, type, placement);
        variable.setFlags(Decorations.access(own) | sharedAccess(type));
        return new Term.Whole(variable, lengths);
    }

    /** SPIR-V puts a block's qualifiers on each of its members. */
    private static int sharedAccess(Type type) {
        return type instanceof Type.Struct struct
                ? struct.members().stream()
                        .mapToInt(Type.Member::access)
                        .reduce((a, b) -> a & b)
                        .orElse(0)
                : 0;
    }

    private Term.Storage declareInterface(int id, int typeId, Space space) {
        Type type = types.convert(typeId, false);
        Map<Decoration, Integer> own = decorations.of(id);
        if (!(type instanceof Type.Struct block) || !decorations.has(typeId, Decoration.Block)) {
            if (type instanceof Type.Array
                    && decorations.has(types.part(typeId, 0), Decoration.Block)
                    && hasDecoratedMembers(types.part(typeId, 0))) {
                throw Refusal.unsupported("an array of interface blocks whose members have their own qualifiers");
            }
            return whole(declareSlot(decorations.name(id, Decorations.WHOLE), type, space, own));
        }
        List<Supplier<Variable>> members = new ArrayList<>();
        int location = own.getOrDefault(Decoration.Location, 0);
        for (Type.Member member : block.members()) {
            Map<Decoration, Integer> merged = new HashMap<>(own);
            merged.put(Decoration.Location, location);
            merged.putAll(decorations.of(typeId, members.size()));
            Supplier<Variable> variable = member(member, space, merged);
            members.add(variable);
            if (!merged.containsKey(Decoration.BuiltIn)) {
                types.checkSize(types.part(typeId, members.size() - 1L));
                location = new SlotMap(variable.get()).end();
            }
        }
        return new Term.Split(members);
    }

    private boolean hasDecoratedMembers(int struct) {
        return IntStream.range(0, translation.module.definition(struct).size())
                .anyMatch(member -> !decorations.of(struct, member).isEmpty());
    }

    /** Compilers declare every built-in output whether or not they write it, so those wait for their first use. */
    private Supplier<Variable> member(Type.Member member, Space space, Map<Decoration, Integer> merged) {
        List<Variable> declared = new ArrayList<>();
        Supplier<Variable> once = () -> {
            if (declared.isEmpty()) {
                declared.add(declareSlot(member.name(), member.type(), space, merged));
            }
            return declared.get(0);
        };
        if (space == Space.INPUT || !merged.containsKey(Decoration.BuiltIn)) {
            Variable variable = once.get();
            return () -> variable;
        }
        return once;
    }

    private Variable declareSlot(String name, Type type, Space space, Map<Decoration, Integer> own) {
        Integer builtIn = own.get(Decoration.BuiltIn);
        if (builtIn != null && space == Space.INPUT) {
            return declareBuiltInInput(name, type, builtIn);
        }
        Placement placement = builtIn != null
                ? builtIn(builtIn)
                : new Placement.Slot(
                        own.getOrDefault(Decoration.Location, 0),
                        own.getOrDefault(Decoration.Component, 0),
                        own.getOrDefault(Decoration.Index, 0),
                        own.containsKey(Decoration.Flat)
                                ? Placement.Interpolation.FLAT
                                : own.containsKey(Decoration.NoPerspective)
                                        ? Placement.Interpolation.NO_PERSPECTIVE
                                        : Placement.Interpolation.SMOOTH,
                        own.containsKey(Decoration.Sample)
                                ? Placement.Sampling.SAMPLE
                                : own.containsKey(Decoration.Centroid)
                                        ? Placement.Sampling.CENTROID
                                        : Placement.Sampling.CENTER);
        Variable variable = shader.addVariable(name, space, type, placement);
        variable.setFlags((own.containsKey(Decoration.Invariant) ? Variable.INVARIANT : 0)
                | (own.containsKey(Decoration.RelaxedPrecision) ? Variable.RELAXED : 0));
        return variable;
    }

    private Variable declareBuiltInInput(String name, Type type, int number) {
        Variable copy = shader.addVariable(name, Space.LOCAL, type, Placement.INTERNAL);
        Deref root = builder.deref(copy);
        if (type instanceof Type.Array array) {
            for (int i = 0; i < Math.min(array.length(), builtIn(number).components()); i++) {
                builder.store(builder.element(root, builder.int32(i)), builder.builtIn(builtIn(number), i));
            }
        } else {
            builder.store(root, builtInValue(number));
        }
        return copy;
    }

    private Value builtInValue(int number) {
        int mask = number - Enumerants.FIRST_SUBGROUP_MASK;
        if (mask >= 0 && mask < Subgroups.Mask.values().length) {
            return Subgroups.mask(builder, Subgroups.Mask.values()[mask]);
        }
        return switch (number) {
            case Enumerants.WORKGROUP_SIZE -> Invocations.workgroupSize(builder);
            case Enumerants.GLOBAL_INVOCATION_ID -> Invocations.globalId(builder);
            case Enumerants.LOCAL_INVOCATION_INDEX -> Invocations.localIndex(builder);
            default -> Invocations.vector(builder, builtIn(number));
        };
    }

    private static BuiltIn builtIn(int number) {
        return Stream.of(BuiltIn.values())
                .filter(builtIn -> Enumerants.number(builtIn) == number)
                .findFirst()
                .orElseThrow(() -> Refusal.unsupported("built-in " + number));
    }
}
