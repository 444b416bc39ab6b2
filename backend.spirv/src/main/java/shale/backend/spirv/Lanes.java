package shale.backend.spirv;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Space;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Writes what works across invocations: derivatives, barriers and subgroup operations. */
final class Lanes {
    private final Code code;
    private final Module module;
    private final Accesses accesses;
    private final Values values;

    Lanes(Code code, Accesses accesses, Values values) {
        this.code = code;
        this.module = code.module;
        this.accesses = accesses;
        this.values = values;
    }

    Typed derivative(Intrinsic derivative) {
        boolean fine = derivative.get(Attribute.FINE) != 0;
        module.require(fine ? Capability.DerivativeControl : Capability.Shader);
        Spv opcode = derivative.is(IntrinsicOp.DERIVATIVE_X)
                ? (fine ? Spv.DPdxFine : Spv.DPdx)
                : (fine ? Spv.DPdyFine : Spv.DPdy);
        return code.emit(
                opcode,
                BaseType.FLOAT,
                derivative.bitSize(),
                derivative.width(),
                code.as(BaseType.FLOAT, values.of(derivative, Role.DATA)));
    }

    void barrier(Intrinsic barrier) {
        int semantics = 0;
        for (Map.Entry<Space, Integer> space : Enumerants.SEMANTICS.entrySet()) {
            semantics |= (barrier.get(Attribute.SPACES) & space.getKey().bit()) == 0
                    ? 0
                    : space.getValue() | Enumerants.ACQUIRE_RELEASE;
        }
        Scope execution = barrier.get(Attribute.EXECUTION_SCOPE, Scope.class);
        Scope memory = barrier.get(Attribute.MEMORY_SCOPE, Scope.class);
        int ordering = code.constants.uint(memory == Scope.NONE ? 0 : semantics);
        if (execution != Scope.NONE) {
            module.code.add(
                    Spv.ControlBarrier,
                    accesses.scope(execution),
                    accesses.scope(memory == Scope.NONE ? execution : memory),
                    ordering);
        } else if (memory != Scope.NONE && semantics != 0) {
            module.code.add(Spv.MemoryBarrier, accesses.scope(memory), ordering);
        }
    }

    Typed subgroup(Intrinsic intrinsic) {
        module.require(Capability.GroupNonUniform);
        return switch (intrinsic.op()) {
            case ELECT -> vote(intrinsic, Spv.GroupNonUniformElect, Capability.GroupNonUniform);
            case VOTE_ANY ->
                vote(intrinsic, Spv.GroupNonUniformAny, Capability.GroupNonUniformVote, condition(intrinsic));
            case VOTE_ALL ->
                vote(intrinsic, Spv.GroupNonUniformAll, Capability.GroupNonUniformVote, condition(intrinsic));
            case BALLOT ->
                emit(
                        Spv.GroupNonUniformBallot,
                        Capability.GroupNonUniformBallot,
                        BaseType.UINT,
                        intrinsic,
                        condition(intrinsic));
            case READ_FIRST -> exchange(intrinsic, Spv.GroupNonUniformBroadcastFirst, Capability.GroupNonUniformBallot);
            case QUAD_SWAP ->
                exchange(
                        intrinsic,
                        Spv.GroupNonUniformQuadSwap,
                        Capability.GroupNonUniformQuad,
                        code.constants.uint(intrinsic.get(Attribute.LANE_MASK) - 1));
            case READ_LANE, SHUFFLE, QUAD_BROADCAST -> fromLane(intrinsic);
            default -> reduce(intrinsic);
        };
    }

    private int condition(Intrinsic intrinsic) {
        return code.as(BaseType.BOOL, values.of(intrinsic, Role.CONDITION));
    }

    private Typed vote(Intrinsic intrinsic, Spv opcode, Capability capability, int... operands) {
        module.require(capability);
        return code.sized(
                code.emit(opcode, BaseType.BOOL, 1, 1, Code.prefixed(operands, accesses.scope(Scope.SUBGROUP))),
                intrinsic.bitSize());
    }

    private Typed fromLane(Intrinsic intrinsic) {
        int lane = code.as(BaseType.UINT, values.of(intrinsic, Role.INDEX));
        if (intrinsic.is(IntrinsicOp.QUAD_BROADCAST)) {
            return exchange(intrinsic, Spv.GroupNonUniformQuadBroadcast, Capability.GroupNonUniformQuad, lane);
        }
        return intrinsic.is(IntrinsicOp.READ_LANE) && intrinsic.operand(Role.INDEX) instanceof Constant
                ? exchange(intrinsic, Spv.GroupNonUniformBroadcast, Capability.GroupNonUniformBallot, lane)
                : exchange(intrinsic, Spv.GroupNonUniformShuffle, Capability.GroupNonUniformShuffle, lane);
    }

    private Typed exchange(Intrinsic intrinsic, Spv opcode, Capability capability, int... after) {
        Typed data = values.of(intrinsic, Role.DATA);
        return emit(opcode, capability, data.base(), intrinsic, Code.prefixed(after, code.as(data.base(), data)));
    }

    private Typed reduce(Intrinsic intrinsic) {
        Op op = intrinsic.get(Attribute.OPERATION, Op.class);
        boolean logical = intrinsic.bitSize() == 1;
        Spv opcode = Stream.of(Spv.values())
                .filter(candidate ->
                        candidate.isReduction() && candidate.op() == op && candidate.isLogical() == logical)
                .findFirst()
                .orElseThrow(() -> new Unsupported("a reduction by '" + op + "'"));
        BaseType base =
                logical ? BaseType.BOOL : Objects.requireNonNullElse(op.result().base(), BaseType.UINT);
        int data = code.as(base, values.of(intrinsic, Role.DATA));
        int cluster = intrinsic.is(IntrinsicOp.REDUCE) ? intrinsic.get(Attribute.CLUSTER) : 0;
        return cluster == 0
                ? emit(
                        opcode,
                        Capability.GroupNonUniformArithmetic,
                        base,
                        intrinsic,
                        Enumerants.GROUP_OPERATIONS.indexOf(intrinsic.op()),
                        data)
                : emit(
                        opcode,
                        Capability.GroupNonUniformClustered,
                        base,
                        intrinsic,
                        Enumerants.GROUP_OPERATIONS.size(),
                        data,
                        code.constants.uint(cluster));
    }

    private Typed emit(Spv opcode, Capability capability, BaseType base, Intrinsic shape, int... operands) {
        module.require(capability);
        return code.emit(
                opcode, base, shape.bitSize(), shape.width(), Code.prefixed(operands, accesses.scope(Scope.SUBGROUP)));
    }
}
