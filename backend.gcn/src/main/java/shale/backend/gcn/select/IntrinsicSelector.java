package shale.backend.gcn.select;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Booleans;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.Barriers;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.MemoryAccesses;
import shale.backend.gcn.select.memory.Waterfalls;
import shale.backend.gcn.select.subgroup.Subgroups;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.service.PipelineState;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.image.CubeFace;
import shale.isa.gcn.image.ImageAccesses;
import shale.isa.gcn.layout.DescriptorLayout;
import shale.isa.gcn.layout.Usage;
import shale.isa.gcn.stage.StageInterface;

/** Hands each intrinsic to the part that selects it. */
final class IntrinsicSelector {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Booleans booleans;
    private final Usage usage;
    private final MemoryAccesses memory;
    private final Waterfalls waterfalls;

    private final Subgroups subgroups;
    private final MachineWave wave;
    private final StageInterface<Operand> stage;

    /** Emits the start of the stage. */
    IntrinsicSelector(
            Selection selection, Operations operations, Usage usage, DescriptorLayout layout, PipelineState state) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        booleans = operations.booleans();
        Descriptors descriptors = new Descriptors(selection, operations.integers(), layout);
        memory = new MemoryAccesses(selection, operations, descriptors, state.robustAccess());
        waterfalls = new Waterfalls(selection, descriptors);
        ImageInstructions images = new ImageInstructions(selection, operations, descriptors);
        subgroups = new Subgroups(selection, operations);
        wave = new MachineWave(selection, operations, descriptors, memory, images);
        this.usage = usage;
        prepare();
        stage = StageInterface.of(wave, usage, state);
    }

    /** m0 locates the primitive's attributes, and on gfx803 limits the addresses of shared memory. */
    private void prepare() {
        boolean fragment = selection.shader().stage() == Stage.FRAGMENT;
        if (fragment && usage.readsInputs()) {
            emit.builder().emitInto(Registers.M0, Opcode.S_MOV_B32, wave.argument(Argument.Kind.PRIMITIVE_MASK, 0));
        } else if (emit.chip() == Chip.GFX803 && usage.accesses(Space.SHARED)) {
            emit.builder().emitInto(Registers.M0, Opcode.S_MOV_B32, Literals.of(-1));
        }
        if (fragment && usage.lastQuadUser() != null) {
            selection.flow().beginWholeQuad();
        }
    }

    /** The cube operations share their code with sampling. */
    void selectCubeFace(Operation operation) {
        CubeFace.define(wave, operation);
    }

    void select(Intrinsic intrinsic) {
        if (waterfalls.isNeeded(intrinsic)) {
            waterfalls.select(intrinsic, this::dispatch);
        } else {
            dispatch(intrinsic);
        }
    }

    void export() {
        stage.export();
    }

    StageSettings settings() {
        return stage.settings();
    }

    private void dispatch(Intrinsic intrinsic) {
        if (stage.translate(intrinsic) || ImageAccesses.translate(wave, intrinsic)) {
            return;
        }
        switch (intrinsic.op()) {
            case LOAD_BUILT_IN -> values.define(intrinsic, Subgroups.lane(emit));
            case LOAD_BUFFER, LOAD_PUSH_CONSTANT, LOAD_CONSTANT, LOAD_SHARED, LOAD_SCRATCH, LOAD_GLOBAL ->
                memory.load(intrinsic);
            case STORE_BUFFER, STORE_SHARED, STORE_SCRATCH, STORE_GLOBAL -> memory.store(intrinsic);
            case ATOMIC_BUFFER, ATOMIC_SHARED, ATOMIC_GLOBAL -> memory.atomic(intrinsic);
            case TERMINATE, DEMOTE -> {
                Operand ending = booleans.mask(intrinsic.operand(Role.CONDITION));
                if (usage.keepsHelpers(intrinsic)) {
                    selection.flow().demote(ending);
                } else {
                    selection.flow().terminate(ending);
                }
            }
            case BARRIER -> Barriers.select(emit.builder(), intrinsic, Usage.waves(selection.shader()));
            case CLOCK ->
                values.define(
                        intrinsic,
                        emit.builder().emit(Opcode.S_MEMTIME).ordered().value());
            default -> subgroups.select(intrinsic);
        }
    }
}
