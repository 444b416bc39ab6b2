package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.ir3.mir.ControlFlow;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.isa.ir3.Alu.Condition;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Move;
import shale.isa.ir3.Texture;
import shale.isa.ir3.abi.Chip;

/**
 * Selects what passes between lanes. Within a quad there are instructions for it. Otherwise one lane at a time writes
 * a register that the wave shares, and the others read it.
 */
final class Subgroups {
    private static final List<Ir3Op> SWAPS =
            List.of(Ir3Op.QUAD_SHUFFLE_HORIZ, Ir3Op.QUAD_SHUFFLE_VERT, Ir3Op.QUAD_SHUFFLE_DIAG);

    private final Emitter emit;
    private final Values values;
    private final ControlFlow flow;
    private final Operations operations;
    private final Booleans booleans;
    private final Inputs inputs;

    Subgroups(Selection selection, Operations operations, Inputs inputs) {
        emit = selection.emit();
        values = selection.values();
        flow = selection.flow();
        this.operations = operations;
        booleans = operations.booleans();
        this.inputs = inputs;
    }

    void select(Intrinsic intrinsic) {
        boolean fine = intrinsic.op().has(Attribute.FINE) && intrinsic.get(Attribute.FINE) != 0;
        switch (intrinsic.op()) {
            case DERIVATIVE_X -> derivative(intrinsic, fine ? Ir3Op.DSXPP_1 : Ir3Op.DSX);
            case DERIVATIVE_Y -> derivative(intrinsic, fine ? Ir3Op.DSYPP_1 : Ir3Op.DSY);
            case QUAD_SWAP ->
                each(intrinsic, word -> exchange(emit, SWAPS.get(intrinsic.get(Attribute.LANE_MASK) - 1), word));
            case QUAD_BROADCAST -> each(intrinsic, word -> broadcast(word, values.of(intrinsic, Role.INDEX)));
            case ELECT -> booleans.define(intrinsic, unlessTaken(allButOne(), true));
            case VOTE_ANY, VOTE_ALL -> {
                Ir3Op branch = intrinsic.is(IntrinsicOp.VOTE_ANY) ? Ir3Op.BANY : Ir3Op.BALL;
                Operand flag = booleans.flag(intrinsic.operand(Role.CONDITION));
                booleans.define(intrinsic, unlessTaken(booleans.onFlag(branch, flag, true), false));
            }
            case BALLOT -> values.define(intrinsic, ballot(intrinsic));
            case READ_FIRST -> each(intrinsic, this::first);
            case READ_LANE -> each(intrinsic, word -> fromLane(intrinsic, word, values.of(intrinsic, Role.INDEX)));
            case SHUFFLE -> each(intrinsic, word -> shuffle(intrinsic, word));
            default -> combine(intrinsic);
        }
    }

    /** Does the same to each word of the data, in a full register. */
    private void each(Intrinsic intrinsic, UnaryOperator<Operand> operation) {
        Operand[] words = values.words(intrinsic, Role.DATA).clone();
        Arrays.setAll(words, i -> emit.resize(operation.apply(emit.resize(words[i], FULL)), Emitter.shapeOf(words[i])));
        values.define(intrinsic, words);
    }

    private void derivative(Intrinsic intrinsic, Ir3Op op) {
        if (intrinsic.bitSize() == Long.SIZE) {
            throw intrinsic.error("there are no derivatives of doubles");
        }
        Operand[] words = values.words(intrinsic, Role.DATA).clone();
        boolean half = intrinsic.bitSize() == Short.SIZE;
        for (int i = 0; i < words.length; i++) {
            Operand change = exchange(emit, op, half ? emit.convert(DataType.F16, DataType.F32, words[i]) : words[i]);
            words[i] = half ? emit.convert(DataType.F32, DataType.F16, change) : change;
        }
        values.define(intrinsic, words);
    }

    static Operand exchange(Emitter emit, Ir3Op op, Operand word) {
        return emit.add(inQuad(emit, op, word)).value();
    }

    private static Ir3Instruction inQuad(Emitter emit, Ir3Op op, Operand word) {
        boolean real = op.format() == Format.DERIVATIVE || op.format() == Format.UNTYPED_DERIVATIVE;
        return new Ir3Instruction(op, emit.newValue(FULL))
                .set(Texture.FULL, true)
                .set(Texture.TYPE, real ? DataType.F32 : DataType.U32)
                .set(Texture.WRITE_MASK, 1)
                .operand(Texture.COORDINATES, emit.register(word));
    }

    private Operand broadcast(Operand word, Operand lane) {
        return emit.add(inQuad(emit, Ir3Op.QUAD_SHUFFLE_BRCST, word).operand(Texture.EXTRAS, emit.register(lane)))
                .value();
    }

    /** A branch that all lanes take but the lowest. */
    private Ir3Instruction allButOne() {
        return emit.add(new Ir3Instruction(Ir3Op.GETONE));
    }

    private Operand unlessTaken(Ir3Instruction branch, boolean value) {
        Operand[] passing = {value ? Emitter.ONE : Emitter.ZERO};
        Operand[] taking = {value ? Emitter.ZERO : Emitter.ONE};
        return flow.choose(branch, List.of(FULL), () -> passing, () -> taking)[0];
    }

    private static Register shared(int index) {
        return Files.shared(Files.FIRST_SHARED_TEMPORARY + index);
    }

    private void share(Operand... words) {
        for (int i = 0; i < words.length; i++) {
            emit.convert(shared(i), DataType.U32, DataType.U32, words[i]);
        }
    }

    private Operand[] readShared(int count) {
        Operand[] words = new Operand[count];
        Arrays.setAll(words, i -> emit.copy(shared(i)));
        return words;
    }

    private Operand first(Operand word) {
        flow.unless(allButOne(), () -> share(word));
        return readShared(1)[0];
    }

    private Operand[] ballot(Intrinsic ballot) {
        flow.unless(allButOne(), () -> share(Emitter.ZERO, Emitter.ZERO));
        flow.unless(
                booleans.onCondition(Ir3Op.BR, ballot.operand(Role.CONDITION), false),
                () -> emit.add(new Ir3Instruction(Ir3Op.MOVMSK, shared(0))
                        .set(Common.REPEAT, 1)
                        .set(Move.SOURCE_TYPE, DataType.U32)
                        .set(Move.DESTINATION_TYPE, DataType.U32)));
        Operand[] words = readShared(2);
        return new Operand[] {words[0], words[1], Emitter.ZERO, Emitter.ZERO};
    }

    /** If that lane is not active, this gives whatever was shared last. */
    private Operand fromLane(Intrinsic user, Operand word, Operand lane) {
        flow.unless(booleans.onComparison(Ir3Op.BR, Condition.EQ, inputs.lane(user), lane, false), () -> share(word));
        return readShared(1)[0];
    }

    /** Serves one index in each round. All lanes stay until the end, since any may be a source. */
    private Operand shuffle(Intrinsic shuffle, Operand word) {
        Operand wanted = values.of(shuffle, Role.INDEX);
        Operand[] initial = {Emitter.ZERO, Emitter.ONE};
        return flow.loop(List.of(FULL, FULL), initial, List.of(FULL), state -> {
            flow.unless(booleans.onFlag(Ir3Op.BANY, state[1], true), () -> flow.breakLoop(state[0]));
            flow.unless(
                    booleans.onFlag(Ir3Op.BR, state[1], false), () -> flow.unless(allButOne(), () -> share(wanted)));
            Operand lane = readShared(1)[0];
            Operand served = emit.compare(Condition.EQ, wanted, lane);
            Operand result = emit.select(served, fromLane(shuffle, word, lane), state[0]);
            return new Operand[] {result, emit.select(served, Emitter.ZERO, state[1])};
        })[0];
    }

    private void combine(Intrinsic intrinsic) {
        Combiner combiner = new Combiner(emit, operations.integers(), intrinsic);
        int cluster = intrinsic.is(IntrinsicOp.REDUCE) ? intrinsic.get(Attribute.CLUSTER) : 0;
        Operand[] data = values.words(intrinsic, Role.DATA);
        Operand[] result = new Operand[data.length];
        int size = Values.wordsPerComponent(intrinsic);
        for (int first = 0; first < data.length; first += size) {
            Operand[] own = combiner.widen(Arrays.copyOfRange(data, first, first + size));
            Operand[] combined = cluster == 0 || cluster >= Chip.WAVE_SIZE
                    ? scan(intrinsic, combiner, own)
                    : byClusters(intrinsic, combiner, own, cluster);
            System.arraycopy(combiner.narrow(combined), 0, result, first, size);
        }
        values.define(intrinsic, result);
    }

    /** The lanes add themselves to the shared total one by one, from the lowest up, and each then leaves the loop. */
    private Operand[] scan(Intrinsic intrinsic, Combiner combiner, Operand[] own) {
        flow.unless(allButOne(), () -> share(combiner.identity()));
        Operand[] scanned = untilEachLeaves(
                own.length,
                () -> flow.unless(allButOne(), () -> {
                    Operand[] before = readShared(own.length);
                    Operand[] after = combiner.combine(before, own);
                    share(after);
                    flow.breakLoop(intrinsic.is(IntrinsicOp.EXCLUSIVE_SCAN) ? before : after);
                }));
        return intrinsic.is(IntrinsicOp.REDUCE) ? readShared(own.length) : scanned;
    }

    private Operand[] byClusters(Intrinsic reduction, Combiner combiner, Operand[] own, int size) {
        Operand cluster = emit.index(Ir3Op.AND_B, inputs.lane(reduction), -size);
        return untilEachLeaves(
                own.length,
                () -> flow.unless(
                        booleans.onComparison(Ir3Op.BR, Condition.EQ, cluster, first(cluster), false),
                        () -> flow.breakLoop(scan(reduction, combiner, own))));
    }

    private Operand[] untilEachLeaves(int words, Runnable body) {
        List<RegisterClass> results = Collections.nCopies(words, FULL);
        return flow.loop(List.of(), new Operand[0], results, nothing -> {
            body.run();
            return nothing;
        });
    }
}
