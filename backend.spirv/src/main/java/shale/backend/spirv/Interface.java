package shale.backend.spirv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.type.Access;
import shale.ir.api.type.Type;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Declares a shader's variables and the built-in inputs that it reads. */
final class Interface {
    /** From this version on, an entry point lists every global variable, and not only its inputs and outputs. */
    private static final int LISTS_ALL = 4;

    /** A declared variable. For an array of descriptors, the type is that of one. */
    record Declared(int id, StorageClass storage, int type) {}

    private final Module module;
    private final Types types;
    private final Stage stage;
    private final @Nullable Declared[] variables;
    private final Map<BuiltIn, Declared> inputs = new EnumMap<>(BuiltIn.class);
    private final List<Integer> listed = new ArrayList<>();

    Interface(Module module, Types types, Shader shader) {
        this.module = module;
        this.types = types;
        stage = shader.stage();
        variables = new Declared[shader.variableCount()];
    }

    int[] listed() {
        return listed.stream().mapToInt(Integer::intValue).toArray();
    }

    Declared of(Variable variable) {
        Declared declared = variables[variable.id()];
        if (declared == null) {
            declared = declare(variable);
            variables[variable.id()] = declared;
        }
        return declared;
    }

    /** The variable of a built-in input of the given type. */
    Declared of(BuiltIn input, Type type) {
        return inputs.computeIfAbsent(input, unseen -> {
            int pointee = types.of(type, Space.LOCAL);
            int id = variable(StorageClass.Input, pointee);
            decorate(id, input, stage == Stage.VERTEX);
            if (stage == Stage.FRAGMENT && input.base().isInteger()) {
                module.decorate(id, Decoration.Flat);
            }
            return new Declared(id, StorageClass.Input, pointee);
        });
    }

    private Declared declare(Variable variable) {
        StorageClass storage = storage(variable);
        Space space = variable.space();
        int flags = variable.flags();
        int type = space.hasLayout()
                ? types.block(
                        variable.type(),
                        space,
                        space == Space.STORAGE_BUFFER && storage == StorageClass.Uniform
                                ? Decoration.BufferBlock
                                : Decoration.Block,
                        flags & Access.ALL)
                : types.of(variable.type(), space);
        int pointee = type;
        if (variable.placement() instanceof Placement.Descriptor descriptor && descriptor.arrayed()) {
            module.require(descriptor.count() == 0 ? Capability.RuntimeDescriptorArray : Capability.Shader);
            pointee = types.array(type, descriptor.count(), descriptor.symbolicCount(), 0);
        }
        long[] scalars = variable.initializer();
        int id = space == Space.CONSTANT && scalars != null
                ? variable(
                        storage,
                        pointee,
                        types.constant(variable.type(), Arrays.stream(scalars).iterator()))
                : variable(storage, pointee);
        module.name(id, variable.name());
        place(id, variable);
        Types.forEachAccess(space == Space.IMAGE ? flags : 0, decoration -> module.decorate(id, decoration));
        decorateIf((flags & Variable.INVARIANT) != 0, id, Decoration.Invariant);
        decorateIf((flags & Variable.RELAXED) != 0 && !space.hasLayout(), id, Decoration.RelaxedPrecision);
        return new Declared(id, storage, type);
    }

    private int variable(StorageClass storage, int pointee, int... initializer) {
        boolean local = storage == StorageClass.Function;
        int id = module.define(
                local ? module.locals : module.globals,
                Spv.Variable,
                types.pointer(storage, pointee),
                Code.prefixed(initializer, storage.number()));
        if (storage == StorageClass.Input
                || storage == StorageClass.Output
                || (!local && module.version() >= LISTS_ALL)) {
            listed.add(id);
        }
        return id;
    }

    private StorageClass storage(Variable variable) {
        return switch (variable.space()) {
            case INPUT -> StorageClass.Input;
            case OUTPUT -> StorageClass.Output;
            case LOCAL -> StorageClass.Function;
            case CONSTANT -> StorageClass.Private;
            case SHARED -> StorageClass.Workgroup;
            case PUSH_CONSTANT -> StorageClass.PushConstant;
            case UNIFORM_BUFFER -> StorageClass.Uniform;
            case IMAGE -> StorageClass.UniformConstant;
            case STORAGE_BUFFER, GLOBAL -> storageBufferClass(variable.type());
        };
    }

    /** Before SPIR-V 1.3 the class needs an extension, which only bytes make worth asking of the device. */
    private StorageClass storageBufferClass(Type type) {
        if (module.version() < Module.SUBGROUP_VERSION) {
            if (!holdsBytes(type)) {
                return StorageClass.Uniform;
            }
            module.require("SPV_KHR_storage_buffer_storage_class");
        }
        return StorageClass.StorageBuffer;
    }

    private static boolean holdsBytes(Type type) {
        if (type instanceof Type.Struct struct) {
            return struct.members().stream().anyMatch(member -> holdsBytes(member.type()));
        }
        return type instanceof Type.Vector vector ? vector.bitSize() == 8 : holdsBytes(type.element());
    }

    private void place(int id, Variable variable) {
        Placement placement = variable.placement();
        if (placement instanceof BuiltIn builtIn) {
            decorate(id, builtIn, true);
        } else if (placement instanceof Placement.Descriptor descriptor) {
            module.decorate(id, Decoration.DescriptorSet, descriptor.set());
            module.decorate(id, Decoration.Binding, descriptor.binding());
            if (DescriptorKind.of(variable) == DescriptorKind.INPUT_ATTACHMENT) {
                module.decorate(id, Decoration.InputAttachmentIndex, descriptor.attachment());
            }
        } else if (placement instanceof Placement.Slot slot) {
            module.decorate(id, Decoration.Location, slot.location());
            if (slot.component() != 0) {
                module.decorate(id, Decoration.Component, slot.component());
            }
            if (slot.blendIndex() != 0) {
                module.decorate(id, Decoration.Index, slot.blendIndex());
            }
            if ((stage == Stage.VERTEX) == (variable.space() == Space.OUTPUT)) {
                interpolate(id, slot);
            }
        }
    }

    private void interpolate(int id, Placement.Slot slot) {
        decorateIf(slot.interpolation() == Placement.Interpolation.FLAT, id, Decoration.Flat);
        decorateIf(slot.interpolation() == Placement.Interpolation.NO_PERSPECTIVE, id, Decoration.NoPerspective);
        decorateIf(slot.sampling() == Placement.Sampling.CENTROID, id, Decoration.Centroid);
        if (slot.sampling() == Placement.Sampling.SAMPLE) {
            module.require(Capability.SampleRateShading);
            module.decorate(id, Decoration.Sample);
        }
    }

    private void decorateIf(boolean wanted, int id, Decoration decoration) {
        if (wanted) {
            module.decorate(id, decoration);
        }
    }

    private void decorate(int id, BuiltIn builtIn, boolean beforeRasterizing) {
        module.require(capability(builtIn, beforeRasterizing));
        module.decorate(id, Decoration.BuiltIn, Enumerants.number(builtIn));
    }

    static Capability capability(BuiltIn builtIn, boolean beforeRasterizing) {
        return switch (builtIn) {
            case CLIP_DISTANCE -> Capability.ClipDistance;
            case CULL_DISTANCE -> Capability.CullDistance;
            case LAYER -> beforeRasterizing ? Capability.ShaderViewportIndexLayerEXT : Capability.Geometry;
            case VIEWPORT_INDEX ->
                beforeRasterizing ? Capability.ShaderViewportIndexLayerEXT : Capability.MultiViewport;
            case PRIMITIVE_ID -> Capability.Geometry;
            case BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX -> Capability.DrawParameters;
            case VIEW_INDEX -> Capability.MultiView;
            case SAMPLE_ID, SAMPLE_POSITION -> Capability.SampleRateShading;
            case FRAG_STENCIL -> Capability.StencilExportEXT;
            case SUBGROUP_INVOCATION, SUBGROUP_SIZE, SUBGROUP_ID, SUBGROUP_COUNT -> Capability.GroupNonUniform;
            default -> Capability.Shader;
        };
    }
}
