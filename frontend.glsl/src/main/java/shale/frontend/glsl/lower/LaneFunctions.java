package shale.frontend.glsl.lower;

import shale.frontend.glsl.builtin.FragmentFunction;
import shale.frontend.glsl.builtin.ScanFunction;
import shale.frontend.glsl.builtin.SubgroupFunction;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;
import shale.ir.core.library.Subgroups;

/** Derivatives, interpolation and the subgroup functions. */
record LaneFunctions(BuiltInCall call) {
    Value fragment(FragmentFunction function) {
        Builder builder = call.builder();
        return switch (function) {
            case DFDX, DFDX_COARSE, DFDX_FINE ->
                derivative(IntrinsicOp.DERIVATIVE_X, function == FragmentFunction.DFDX_FINE);
            case DFDY, DFDY_COARSE, DFDY_FINE ->
                derivative(IntrinsicOp.DERIVATIVE_Y, function == FragmentFunction.DFDY_FINE);
            case FWIDTH, FWIDTH_COARSE, FWIDTH_FINE -> {
                boolean fine = function == FragmentFunction.FWIDTH_FINE;
                yield builder.op(
                        Op.FADD,
                        builder.op(Op.FABS, derivative(IntrinsicOp.DERIVATIVE_X, fine)),
                        builder.op(Op.FABS, derivative(IntrinsicOp.DERIVATIVE_Y, fine)));
            }
            case HELPER_INVOCATION -> builder.emit(Intrinsic.of(IntrinsicOp.IS_HELPER), 1, 1);
            default ->
                call.lowering()
                        .places
                        .load(interpolated(((Datum.Located) call.arguments().get(0)).place(), function), call.result())
                        .value();
        };
    }

    private Value derivative(IntrinsicOp op, boolean fine) {
        if (call.arguments().get(0).value() instanceof Constant constant) {
            return call.builder().floatLike(constant, 0);
        }
        return exchange(Intrinsic.of(op).with(Attribute.FINE, fine ? 1 : 0));
    }

    /** The same selection from an input, made from its value at another position. */
    private Place interpolated(Place input, FragmentFunction function) {
        if (input instanceof Place.Components part) {
            return new Place.Components(interpolated(part.vector(), function), part.type(), part.components());
        }
        if (input instanceof Place.Choice choice) {
            return new Place.Choice(
                    choice.options().stream()
                            .map(option -> interpolated(option, function))
                            .toList(),
                    choice.index());
        }
        if (!(input instanceof Place.Memory memory) || memory.deref().space() != Space.INPUT) {
            return input;
        }
        Intrinsic.Draft draft = Intrinsic.of(IntrinsicOp.INTERPOLATE_DEREF).with(Role.DEREF, memory.deref());
        if (function != FragmentFunction.INTERPOLATE_AT_CENTROID) {
            draft.with(function == FragmentFunction.INTERPOLATE_AT_SAMPLE ? Role.SAMPLE : Role.OFFSET, call.value(1));
        }
        Type.Vector type = (Type.Vector) memory.deref().type();
        return new Place.Held(new Datum.Plain(call.builder().emit(draft, type.bitSize(), type.width())));
    }

    Value scan(ScanFunction function) {
        Scalar scalar = call.scalar(0);
        Op op = switch (function.combiner()) {
            case ADD -> scalar.isFloat() ? Op.FADD : Op.IADD;
            case MUL -> scalar.isFloat() ? Op.FMUL : Op.IMUL;
            case MIN -> Arithmetic.pick(scalar, Op.FMIN, Op.IMIN, Op.UMIN);
            case MAX -> Arithmetic.pick(scalar, Op.FMAX, Op.IMAX, Op.UMAX);
            case AND -> Op.IAND;
            case OR -> Op.IOR;
            case XOR -> Op.IXOR;
        };
        Intrinsic.Draft draft = switch (function.span()) {
            case ALL -> Intrinsic.of(IntrinsicOp.REDUCE);
            case CLUSTERED ->
                Intrinsic.of(IntrinsicOp.REDUCE).with(Attribute.CLUSTER, (int) ((Constant) call.value(1)).bits());
            case INCLUSIVE -> Intrinsic.of(IntrinsicOp.INCLUSIVE_SCAN);
            case EXCLUSIVE -> Intrinsic.of(IntrinsicOp.EXCLUSIVE_SCAN);
        };
        return exchange(draft.with(Attribute.OPERATION, op));
    }

    Value subgroup(SubgroupFunction function) {
        Builder builder = call.builder();
        return switch (function) {
            case ELECT -> builder.emit(Intrinsic.of(IntrinsicOp.ELECT), 1, 1);
            case ANY, ANY_INVOCATION, ANY_INVOCATION_ARB -> vote(IntrinsicOp.VOTE_ANY);
            case ALL, ALL_INVOCATIONS, ALL_INVOCATIONS_ARB -> vote(IntrinsicOp.VOTE_ALL);
            case ALL_EQUAL, ALL_INVOCATIONS_EQUAL, ALL_INVOCATIONS_EQUAL_ARB ->
                Subgroups.allEqual(builder, call.value(0), call.scalar(0).isFloat());
            case BALLOT -> vote(IntrinsicOp.BALLOT);
            case BROADCAST -> from(IntrinsicOp.READ_LANE, call.value(1));
            case BROADCAST_FIRST -> exchange(Intrinsic.of(IntrinsicOp.READ_FIRST));
            case INVERSE_BALLOT -> Subgroups.bitExtract(builder, call.value(0), Subgroups.lane(builder));
            case BALLOT_BIT_EXTRACT -> Subgroups.bitExtract(builder, call.value(0), call.value(1));
            case BALLOT_BIT_COUNT -> Subgroups.bitCount(builder, call.value(0), null);
            case BALLOT_INCLUSIVE_BIT_COUNT -> Subgroups.bitCount(builder, call.value(0), Subgroups.Mask.LESS_OR_EQUAL);
            case BALLOT_EXCLUSIVE_BIT_COUNT -> Subgroups.bitCount(builder, call.value(0), Subgroups.Mask.LESS);
            case BALLOT_FIND_LSB, BALLOT_FIND_MSB ->
                Subgroups.find(builder, call.value(0), function == SubgroupFunction.BALLOT_FIND_MSB);
            case SHUFFLE -> from(IntrinsicOp.SHUFFLE, call.value(1));
            case SHUFFLE_XOR -> relative(Op.IXOR);
            case SHUFFLE_UP -> relative(Op.ISUB);
            case SHUFFLE_DOWN -> relative(Op.IADD);
            case QUAD_BROADCAST -> from(IntrinsicOp.QUAD_BROADCAST, call.value(1));
            case QUAD_SWAP_HORIZONTAL -> swap(1);
            case QUAD_SWAP_VERTICAL -> swap(2);
            case QUAD_SWAP_DIAGONAL -> swap(3);
        };
    }

    private Value vote(IntrinsicOp op) {
        return call.builder()
                .emit(
                        Intrinsic.of(op).with(Role.CONDITION, call.value(0)),
                        call.result().bitSize(),
                        call.result().rows());
    }

    private Value swap(int mask) {
        return exchange(Intrinsic.of(IntrinsicOp.QUAD_SWAP).with(Attribute.LANE_MASK, mask));
    }

    private Value relative(Op op) {
        return from(IntrinsicOp.SHUFFLE, call.builder().op(op, Subgroups.lane(call.builder()), call.value(1)));
    }

    private Value from(IntrinsicOp op, Value lane) {
        return exchange(Intrinsic.of(op).with(Role.INDEX, lane));
    }

    private Value exchange(Intrinsic.Draft draft) {
        Value data = call.value(0);
        return call.builder().emit(draft.with(Role.DATA, data), data.bitSize(), data.width());
    }
}
