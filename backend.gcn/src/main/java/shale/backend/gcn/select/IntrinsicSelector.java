package shale.backend.gcn.select;

import shale.backend.gcn.abi.Arguments;
import shale.backend.gcn.abi.DescriptorLayout;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.select.alu.Booleans;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.image.Queries;
import shale.backend.gcn.select.image.Sampling;
import shale.backend.gcn.select.image.TexelAccesses;
import shale.backend.gcn.select.memory.Barriers;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.MemoryAccesses;
import shale.backend.gcn.select.memory.Waterfalls;
import shale.backend.gcn.select.stage.ComputeInterface;
import shale.backend.gcn.select.stage.FragmentInterface;
import shale.backend.gcn.select.stage.Outputs;
import shale.backend.gcn.select.stage.StageInterface;
import shale.backend.gcn.select.stage.VertexInterface;
import shale.backend.gcn.select.subgroup.Subgroups;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.service.PipelineState;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;

/** Hands each intrinsic to the part that selects it. */
final class IntrinsicSelector {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Booleans booleans;
    private final Arguments arguments;
    private final MemoryAccesses memory;
    private final Waterfalls waterfalls;
    private final Sampling sampling;
    private final TexelAccesses texels;
    private final Queries queries;
    private final Subgroups subgroups;
    private final Outputs outputs;
    private final StageInterface stage;

    IntrinsicSelector(
            Selection selection,
            Operations operations,
            Usage usage,
            Arguments arguments,
            DescriptorLayout layout,
            PipelineState state) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        booleans = operations.booleans();
        this.arguments = arguments;
        Integers integers = operations.integers();
        Descriptors descriptors = new Descriptors(selection, integers, arguments, layout);
        memory = new MemoryAccesses(selection, operations, descriptors, arguments, state.robustAccess());
        waterfalls = new Waterfalls(selection, descriptors);
        sampling = new Sampling(selection, integers, descriptors);
        texels = new TexelAccesses(selection, operations, descriptors);
        queries = new Queries(selection, integers, descriptors);
        subgroups = new Subgroups(selection, operations);
        outputs = new Outputs(values);
        stage = switch (selection.shader().stage()) {
            case VERTEX -> new VertexInterface(selection, integers, usage, arguments, descriptors, state);
            case FRAGMENT -> new FragmentInterface(selection, operations, usage, arguments, memory, state);
            case COMPUTE -> new ComputeInterface(selection, usage, arguments);
        };
    }

    void select(Intrinsic intrinsic) {
        if (waterfalls.isNeeded(intrinsic)) {
            waterfalls.select(intrinsic, this::dispatch);
        } else {
            dispatch(intrinsic);
        }
    }

    void export() {
        stage.export(outputs);
    }

    StageSettings settings() {
        return stage.settings();
    }

    private void dispatch(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case RESOURCE -> {
                // Its users load the parts of the descriptor that they need.
            }
            case LOAD_BUILT_IN -> builtIn(intrinsic);
            case LOAD_INPUT, INTERPOLATE_INPUT -> stage.load(intrinsic);
            case STORE_OUTPUT, STORE_BUILT_IN -> outputs.store(intrinsic);
            case LOAD_BUFFER, LOAD_PUSH_CONSTANT, LOAD_CONSTANT, LOAD_SHARED, LOAD_SCRATCH, LOAD_GLOBAL ->
                memory.load(intrinsic);
            case STORE_BUFFER, STORE_SHARED, STORE_SCRATCH, STORE_GLOBAL -> memory.store(intrinsic);
            case ATOMIC_BUFFER, ATOMIC_SHARED, ATOMIC_GLOBAL -> memory.atomic(intrinsic);
            case SAMPLE, GATHER, QUERY_LOD -> sampling.select(intrinsic);
            case FETCH, IMAGE_LOAD -> texels.load(intrinsic);
            case IMAGE_STORE -> texels.store(intrinsic);
            case IMAGE_ATOMIC -> texels.atomic(intrinsic);
            case BUFFER_SIZE, IMAGE_SIZE, IMAGE_LEVELS, IMAGE_SAMPLES -> queries.select(intrinsic);
            case TERMINATE -> selection.flow().terminate(booleans.mask(intrinsic.operand(Role.CONDITION)));
            case DEMOTE -> selection.flow().demote(booleans.mask(intrinsic.operand(Role.CONDITION)));
            case IS_HELPER ->
                booleans.define(
                        intrinsic,
                        emit.scalar(Opcode.S_NOT_B64, selection.flow().liveLanes()));
            case BARRIER -> Barriers.select(emit.builder(), intrinsic, ComputeInterface.waves(selection.shader()));
            case CLOCK ->
                values.define(
                        intrinsic,
                        emit.builder().emit(Opcode.S_MEMTIME).ordered().value());
            case DERIVATIVE_X,
                    DERIVATIVE_Y,
                    ELECT,
                    VOTE_ANY,
                    VOTE_ALL,
                    BALLOT,
                    READ_FIRST,
                    READ_LANE,
                    SHUFFLE,
                    QUAD_BROADCAST,
                    QUAD_SWAP,
                    REDUCE,
                    INCLUSIVE_SCAN,
                    EXCLUSIVE_SCAN -> subgroups.select(intrinsic);
            case LOAD_DEREF, STORE_DEREF, ATOMIC_DEREF, ARRAY_LENGTH, INTERPOLATE_DEREF ->
                throw intrinsic.error(
                        "no pass has lowered this " + intrinsic.op().mnemonic());
        }
    }

    private void builtIn(Intrinsic load) {
        switch (load.get(Attribute.BUILT_IN, BuiltIn.class)) {
            case SUBGROUP_INVOCATION -> values.define(load, Subgroups.lane(emit));
            case SUBGROUP_SIZE -> values.define(load, Literals.of(Chip.WAVE_SIZE));
            case VIEW_INDEX -> values.define(load, arguments.get(Argument.Kind.VIEW_INDEX));
            default -> stage.load(load);
        }
    }
}
