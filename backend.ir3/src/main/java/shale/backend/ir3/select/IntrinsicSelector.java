package shale.backend.ir3.select;

import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Variable;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Resources;
import shale.backend.ir3.mir.SelectedStage;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.core.analysis.SetLayout;
import shale.isa.ir3.Ir3Op;

/** Hands each intrinsic to the part that selects it, and collects what those parts learn about the launch. */
final class IntrinsicSelector {
    private final Selection selection;
    private final Emitter emit;
    private final Booleans booleans;
    private final Usage usage;
    private final Descriptors descriptors;
    private final MemoryAccesses memory;
    private final Images images;
    private final Prefetches prefetches;
    private final Inputs inputs;
    private final Varyings varyings;
    private final Outputs outputs;
    private final Subgroups subgroups;

    /** Whether the lane is a helper by now, if the shader asks. */
    private final @Nullable Variable helper;

    private boolean varyingsAreRead;

    IntrinsicSelector(Selection selection, Operations operations, SetLayout layout) {
        this.selection = selection;
        emit = selection.emit();
        booleans = operations.booleans();
        usage = Usage.of(selection.shader());
        descriptors = new Descriptors(selection, layout);
        memory = new MemoryAccesses(selection, booleans, descriptors, usage);
        images = new Images(selection, operations.integers(), descriptors, memory);
        prefetches = new Prefetches(selection.shader());
        inputs = new Inputs(selection, booleans, usage, !prefetches.isEmpty());
        varyings = new Varyings(selection, operations.floats(), inputs, usage);
        outputs = new Outputs(selection);
        subgroups = new Subgroups(selection, operations, inputs);
        helper = usage.asksForHelpers() ? selection.flow().lasting(Files.FULL) : null;
        if (helper != null) {
            emit.builder().write(helper, inputs.isHelper());
        }
    }

    void select(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case RESOURCE -> {
                // Its users name the descriptor.
            }
            case LOAD_BUILT_IN, LOAD_INPUT, INTERPOLATE_INPUT -> input(intrinsic);
            case STORE_OUTPUT, STORE_BUILT_IN -> outputs.store(intrinsic);
            case LOAD_BUFFER, LOAD_PUSH_CONSTANT, LOAD_CONSTANT, LOAD_SHARED, LOAD_SCRATCH, LOAD_GLOBAL ->
                memory.load(intrinsic);
            case STORE_BUFFER, STORE_SHARED, STORE_SCRATCH, STORE_GLOBAL -> memory.store(intrinsic);
            case ATOMIC_BUFFER, ATOMIC_SHARED, ATOMIC_GLOBAL -> memory.atomic(intrinsic);
            case BUFFER_SIZE -> memory.bufferSize(intrinsic);
            case BARRIER -> memory.barrier(intrinsic);
            case SAMPLE, GATHER, QUERY_LOD, FETCH -> {
                if (prefetches.contains(intrinsic)) {
                    selection.values().define(intrinsic, Prefetches.select(intrinsic, emit, inputs, descriptors));
                } else {
                    images.read(intrinsic);
                }
            }
            case IMAGE_LOAD -> images.load(intrinsic);
            case IMAGE_STORE -> images.store(intrinsic);
            case IMAGE_ATOMIC -> images.atomic(intrinsic);
            case IMAGE_SIZE, IMAGE_LEVELS, IMAGE_SAMPLES -> images.query(intrinsic);
            case TERMINATE, DEMOTE -> kill(intrinsic);
            case IS_HELPER ->
                booleans.define(
                        intrinsic,
                        helper == null ? Emitter.ZERO : emit.builder().read(helper));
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
            case CLOCK -> throw intrinsic.error(selection.chip().target() + " does not support a shader clock");
            case LOAD_DEREF, STORE_DEREF, ATOMIC_DEREF, ARRAY_LENGTH, INTERPOLATE_DEREF ->
                throw intrinsic.error(
                        "no pass has lowered this " + intrinsic.op().mnemonic());
        }
    }

    private void input(Intrinsic load) {
        if (varyings.signal(load) == null) {
            if (load.is(IntrinsicOp.LOAD_BUILT_IN)) {
                inputs.builtIn(load);
            } else {
                selection.values().define(load, inputs.attribute(load));
            }
        } else if (!varyingsAreRead || load.operandCount() > 0) {
            varyings.select(load);
        }
    }

    /** Before the first branch, reads the varyings that are needed later, so that the hardware can release them all. */
    void readRemainingVaryings() {
        if (!varyingsAreRead) {
            for (Intrinsic load : usage.inputs()) {
                if (varyings.signal(load) != null
                        && load.operandCount() == 0
                        && !selection.values().isDefined(load)) {
                    varyings.select(load);
                }
            }
            varyingsAreRead = true;
        }
    }

    /** A killed lane runs on as a helper. One that must end could stay in a loop for ever, so in or before one it also leaves. */
    private void kill(Intrinsic kill) {
        int memory = Resources.GLOBAL | Resources.LOCAL;
        booleans.onCondition(Ir3Op.KILL, kill.operand(Role.CONDITION), true).writing(memory);
        if (kill.is(IntrinsicOp.TERMINATE) && (selection.flow().isInLoop() || usage.comesBeforeLoop(kill))) {
            booleans.onPredicate(Ir3Op.BR, true).writing(memory);
        }
        if (helper != null) {
            Operand killed = booleans.flag(kill.operand(Role.CONDITION), Files.FULL);
            emit.builder().write(helper, emit.op(Ir3Op.OR_B, emit.builder().read(helper), killed));
        }
    }

    SelectedStage finish() {
        if (selection.flow().isReachable()) {
            outputs.end();
        }
        return new SelectedStage(
                emit.builder().finish(),
                inputs.vectors(),
                inputs.fixed(),
                outputs.signals(),
                varyings.positions(),
                emit.constants().immediates(),
                memory.wordLoads().pushRanges(),
                descriptors.ranges(),
                usage.hasBarrier());
    }
}
