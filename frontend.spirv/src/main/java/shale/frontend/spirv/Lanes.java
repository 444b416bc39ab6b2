package shale.frontend.spirv;

import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.core.library.Subgroups;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Translates what works across invocations: derivatives, barriers and subgroup operations. */
final class Lanes {
    private final Translation translation;
    private final Module module;
    private final Terms terms;
    private final Builder builder;

    Lanes(Translation translation, Terms terms) {
        this.translation = translation;
        this.terms = terms;
        module = translation.module;
        builder = translation.builder;
    }

    Value derivative(Statement statement) {
        String name = statement.opcode().name();
        Value value = terms.value(statement.get(0));
        Function<IntrinsicOp, Value> along =
                op -> exchange(Intrinsic.of(op).with(Attribute.FINE, name.endsWith("Fine") ? 1 : 0), value);
        if (name.startsWith("Fwidth")) {
            return builder.op(
                    Op.FADD,
                    builder.op(Op.FABS, along.apply(IntrinsicOp.DERIVATIVE_X)),
                    builder.op(Op.FABS, along.apply(IntrinsicOp.DERIVATIVE_Y)));
        }
        return along.apply(name.startsWith("DPdx") ? IntrinsicOp.DERIVATIVE_X : IntrinsicOp.DERIVATIVE_Y);
    }

    void barrier(Statement statement) {
        if (statement.opcode() == Spv.ControlBarrier) {
            barrier(scope(statement.get(0)), statement.get(1), statement.get(2));
        } else {
            fence(statement.get(0), statement.get(1));
        }
    }

    /** Orders memory as the ids of a scope and of memory semantics ask, which may be not at all. */
    void fence(int scope, int semantics) {
        barrier(Scope.NONE, scope, semantics);
    }

    private void barrier(Scope execution, int scope, int semantics) {
        int spaces = 0;
        for (Map.Entry<Space, Integer> space : Enumerants.SEMANTICS.entrySet()) {
            spaces |= (module.constant(semantics) & space.getValue()) == 0
                    ? 0
                    : space.getKey().bit();
        }
        if (execution != Scope.NONE || spaces != 0) {
            builder.emit(Intrinsic.of(IntrinsicOp.BARRIER)
                    .with(Attribute.EXECUTION_SCOPE, execution)
                    .with(Attribute.MEMORY_SCOPE, spaces == 0 ? Scope.NONE : scope(scope))
                    .with(Attribute.SPACES, spaces));
        }
    }

    /** The scopes that the IR lacks are wider than a workgroup. */
    private Scope scope(int id) {
        return Objects.requireNonNullElse(Enumerants.keyOf(Enumerants.SCOPES, module.constant(id)), Scope.DEVICE);
    }

    Value subgroup(Statement statement) {
        Spv opcode = statement.opcode();
        if (opcode == Spv.GroupNonUniformElect) {
            return builder.emit(Intrinsic.of(IntrinsicOp.ELECT), 1, 1);
        }
        if (opcode == Spv.GroupNonUniformBallotBitCount) {
            Subgroups.Mask lanes = statement.get(1) == 0
                    ? null
                    : statement.get(1) == 1 ? Subgroups.Mask.LESS_OR_EQUAL : Subgroups.Mask.LESS;
            return Subgroups.bitCount(builder, terms.value(statement.get(2)), lanes);
        }
        if (opcode.isReduction()) {
            return reduce(statement);
        }
        Value value = terms.value(statement.get(1));
        return switch (opcode) {
            case GroupNonUniformAll ->
                builder.emit(Intrinsic.of(IntrinsicOp.VOTE_ALL).with(Role.CONDITION, value), 1, 1);
            case GroupNonUniformAny ->
                builder.emit(Intrinsic.of(IntrinsicOp.VOTE_ANY).with(Role.CONDITION, value), 1, 1);
            case GroupNonUniformBallot ->
                builder.emit(Intrinsic.of(IntrinsicOp.BALLOT).with(Role.CONDITION, value), 32, 4);
            case GroupNonUniformAllEqual ->
                Subgroups.allEqual(
                        builder,
                        value,
                        translation
                                        .types
                                        .vector(module.definition(statement.get(1))
                                                .type())
                                        .base()
                                == BaseType.FLOAT);
            case GroupNonUniformInverseBallot -> Subgroups.bitExtract(builder, value, Subgroups.lane(builder));
            case GroupNonUniformBallotBitExtract -> Subgroups.bitExtract(builder, value, index(statement));
            case GroupNonUniformBallotFindLSB, GroupNonUniformBallotFindMSB ->
                Subgroups.find(builder, value, opcode == Spv.GroupNonUniformBallotFindMSB);
            case GroupNonUniformBroadcastFirst -> exchange(Intrinsic.of(IntrinsicOp.READ_FIRST), value);
            case GroupNonUniformBroadcast -> from(IntrinsicOp.READ_LANE, index(statement), value);
            case GroupNonUniformQuadBroadcast -> from(IntrinsicOp.QUAD_BROADCAST, index(statement), value);
            case GroupNonUniformQuadSwap ->
                exchange(
                        Intrinsic.of(IntrinsicOp.QUAD_SWAP)
                                .with(Attribute.LANE_MASK, module.constant(statement.get(2)) + 1),
                        value);
            case GroupNonUniformShuffleXor -> relative(Op.IXOR, statement, value);
            case GroupNonUniformShuffleUp -> relative(Op.ISUB, statement, value);
            case GroupNonUniformShuffleDown -> relative(Op.IADD, statement, value);
            default -> from(IntrinsicOp.SHUFFLE, index(statement), value);
        };
    }

    private Value index(Statement statement) {
        return translation.index32(terms.value(statement.get(2)));
    }

    private Value relative(Op op, Statement statement, Value value) {
        return from(IntrinsicOp.SHUFFLE, builder.op(op, Subgroups.lane(builder), index(statement)), value);
    }

    private Value from(IntrinsicOp op, Value lane, Value value) {
        return exchange(Intrinsic.of(op).with(Role.INDEX, lane), value);
    }

    private Value reduce(Statement statement) {
        boolean clustered = statement.get(1) == Enumerants.GROUP_OPERATIONS.size();
        Intrinsic.Draft draft = clustered
                ? Intrinsic.of(IntrinsicOp.REDUCE).with(Attribute.CLUSTER, module.constant(statement.get(3)))
                : Intrinsic.of(Enumerants.GROUP_OPERATIONS.get(statement.get(1)));
        return exchange(
                draft.with(
                        Attribute.OPERATION,
                        Objects.requireNonNull(statement.opcode().op())),
                terms.value(statement.get(2)));
    }

    private Value exchange(Intrinsic.Draft draft, Value data) {
        return builder.emit(draft.with(Role.DATA, data), data.bitSize(), data.width());
    }
}
