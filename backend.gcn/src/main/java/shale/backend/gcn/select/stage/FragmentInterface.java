package shale.backend.gcn.select.stage;

import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Arguments;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.MemoryAccesses;
import shale.backend.gcn.select.subgroup.Quads;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.service.PipelineState;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.isa.gcn.abi.StageSettings.Source;
import shale.isa.gcn.abi.StageSettings.Varying;

/** The inputs and exports of a fragment shader. */
public final class FragmentInterface implements StageInterface {
    private static final int SAMPLE_INDEX_OFFSET = 8;
    private static final int SAMPLE_INDEX_BITS = 4;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Operations operations;
    private final MemoryAccesses memory;
    private final PixelInputs inputs;
    private final Interpolation interpolation;
    private final FragmentExports exports;
    private final Operand helpers;

    public FragmentInterface(
            Selection selection,
            Operations operations,
            Usage usage,
            Arguments arguments,
            MemoryAccesses memory,
            PipelineState state) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.operations = operations;
        this.memory = memory;
        if (usage.lastQuadUser() != null) {
            selection.flow().beginWholeQuad();
        }
        if (usage.readsInputs() || readsBuiltInAttribute(usage)) {
            emit.builder().emitInto(Registers.M0, Opcode.S_MOV_B32, arguments.get(Argument.Kind.PRIMITIVE_MASK));
        }
        helpers = emit.scalar(Opcode.S_NOT_B64, selection.flow().liveLanes());
        inputs = new PixelInputs(emit.builder(), usage);
        interpolation = new Interpolation(emit, new Quads(emit, operations), inputs);
        exports = new FragmentExports(selection, state.colourFormats());
    }

    private static boolean readsBuiltInAttribute(Usage usage) {
        for (BuiltIn builtIn : BuiltIn.values()) {
            if (usage.reads(builtIn) && source(builtIn) != null) {
                return true;
            }
        }
        return false;
    }

    /** Where a built-in that arrives as an attribute comes from. */
    private static @Nullable Source source(BuiltIn builtIn) {
        return switch (builtIn) {
            case CLIP_DISTANCE -> Source.CLIP_DISTANCE;
            case CULL_DISTANCE -> Source.CULL_DISTANCE;
            case POINT_COORD -> Source.POINT_COORDINATE;
            case LAYER -> Source.LAYER;
            case VIEWPORT_INDEX -> Source.VIEWPORT;
            case PRIMITIVE_ID -> Source.PRIMITIVE_ID;
            default -> null;
        };
    }

    @Override
    public void load(Intrinsic load) {
        int component = load.get(Attribute.COMPONENT);
        if (!load.is(IntrinsicOp.LOAD_BUILT_IN)) {
            values.define(load, input(load, component));
            return;
        }
        BuiltIn builtIn = load.get(Attribute.BUILT_IN, BuiltIn.class);
        switch (builtIn) {
            case FRONT_FACING ->
                operations
                        .booleans()
                        .define(load, operations.booleans().nonzero(first(PixelInput.FRONT_FACE), Integer.SIZE));
            case HELPER_INVOCATION -> operations.booleans().define(load, helpers);
            case FRAG_COORD -> values.define(load, coordinate(component));
            case SAMPLE_ID -> values.define(load, sample());
            case SAMPLE_POSITION -> values.define(load, memory.samplePosition(sample())[component]);
            case SAMPLE_MASK -> values.define(load, coverage());
            default -> values.define(load, attribute(load, builtIn, component));
        }
    }

    private Operand input(Intrinsic load, int component) {
        Varying varying = new Varying(Source.USER, load.get(Attribute.LOCATION));
        PixelInput kind = Usage.barycentrics(load);
        if (kind == null) {
            return interpolation.flat(load, varying, component);
        }
        Operand[] barycentrics = inputs.get(kind);
        if (load.has(Role.OFFSET)) {
            barycentrics = interpolation.shifted(kind, values.components(load.operand(Role.OFFSET)));
        } else if (load.has(Role.SAMPLE)) {
            Operand[] position = memory.samplePosition(values.of(load, Role.SAMPLE));
            barycentrics = interpolation.shifted(kind, new Operand[] {lessHalf(position[0]), lessHalf(position[1])});
        }
        return interpolation.smooth(load, varying, component, barycentrics);
    }

    private Operand attribute(Intrinsic load, BuiltIn builtIn, int component) {
        Source source = source(builtIn);
        if (source == null) {
            throw StageInterface.lacks(load);
        }
        Varying varying = new Varying(source, component / Outputs.COMPONENTS);
        int channel = component % Outputs.COMPONENTS;
        return builtIn.base() == BaseType.FLOAT
                ? interpolation.smooth(load, varying, channel, inputs.get(PixelInput.PERSPECTIVE_CENTRE))
                : interpolation.flat(load, varying, channel);
    }

    private Operand first(PixelInput input) {
        return inputs.get(input)[0];
    }

    private Operand lessHalf(Operand real) {
        return emit.vector(Opcode.V_ADD_F32, Literals.real(-0.5, Integer.SIZE), real);
    }

    private Operand coordinate(int axis) {
        Operand position = first(PixelInputs.position(axis));
        if (axis < 2 && selection.shader().flags().contains(Shader.Flag.PIXEL_CENTER_INTEGER)) {
            return lessHalf(position);
        }
        return axis == 3 ? emit.vector(Opcode.V_RCP_F32, position) : position;
    }

    private Operand sample() {
        return selection.fields().extract(first(PixelInput.ANCILLARY), SAMPLE_INDEX_OFFSET, SAMPLE_INDEX_BITS, false);
    }

    /** The hardware gives the whole pixel's coverage, also to a shader that runs for one sample. */
    private Operand coverage() {
        Operand covered = first(PixelInput.SAMPLE_COVERAGE);
        Integers integers = operations.integers();
        return inputs.has(PixelInput.ANCILLARY)
                ? integers.and(covered, integers.shiftLeft(Literals.of(1), sample()))
                : covered;
    }

    @Override
    public void export(Outputs outputs) {
        exports.export(outputs);
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Fragment(inputs.enabled(), interpolation.attributes(), exports.colours());
    }
}
