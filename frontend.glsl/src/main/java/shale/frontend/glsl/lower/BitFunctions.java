package shale.frontend.glsl.lower;

import shale.frontend.glsl.builtin.IntegerFunction;
import shale.frontend.glsl.builtin.PackingFunction;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.core.library.Packing;

/** The functions on the bits of integers, and those that pack and unpack. */
record BitFunctions(BuiltInCall call) {
    Value integers(IntegerFunction function) {
        Builder builder = call.builder();
        Value a = call.value(0);
        return switch (function) {
            case UADD_CARRY -> withSecond(Op.IADD, Op.UADD_CARRY);
            case USUB_BORROW -> withSecond(Op.ISUB, Op.USUB_BORROW);
            case UMUL_EXTENDED, IMUL_EXTENDED -> {
                call.give(3, withSecond(Op.IMUL, pick(Op.IMUL_HIGH, Op.UMUL_HIGH)));
                yield a;
            }
            case BITFIELD_EXTRACT -> apply(pick(Op.IBITFIELD_EXTRACT, Op.UBITFIELD_EXTRACT));
            case BITFIELD_INSERT -> apply(Op.BITFIELD_INSERT);
            case BITFIELD_REVERSE -> apply(Op.BITFIELD_REVERSE);
            case BIT_COUNT -> apply(Op.BIT_COUNT);
            case FIND_LSB -> apply(Op.FIND_LSB);
            case FIND_MSB -> apply(pick(Op.IFIND_MSB, Op.UFIND_MSB));
            case COUNT_LEADING_ZEROS -> apply(Op.UCLZ);
            case COUNT_TRAILING_ZEROS -> builder.op(Op.UMIN, apply(Op.FIND_LSB), builder.int32(32));
            case ABSOLUTE_DIFFERENCE -> apply(pick(Op.UABS_ISUB, Op.UABS_USUB));
            case ADD_SATURATE -> apply(pick(Op.IADD_SAT, Op.UADD_SAT));
            case SUBTRACT_SATURATE -> apply(pick(Op.ISUB_SAT, Op.USUB_SAT));
            case MULTIPLY_32X16 -> apply(pick(Op.IMUL_32X16, Op.UMUL_32X16));
            case AVERAGE, AVERAGE_ROUNDED -> {
                Value half = builder.op(pick(Op.ISHR, Op.USHR), apply(Op.IXOR), builder.int32(1));
                yield function == IntegerFunction.AVERAGE
                        ? builder.op(Op.IADD, apply(Op.IAND), half)
                        : builder.op(Op.ISUB, apply(Op.IOR), half);
            }
        };
    }

    private Value withSecond(Op first, Op second) {
        call.give(2, call.builder().op(second, call.value(0), call.value(1)));
        return call.builder().op(first, call.value(0), call.value(1));
    }

    private Value apply(Op op) {
        return call.builder().op(op, call.values());
    }

    private Op pick(Op signed, Op unsigned) {
        return call.scalar(0).isSigned() ? signed : unsigned;
    }

    Value packing(PackingFunction function) {
        Builder builder = call.builder();
        builder.setFlags(0);
        Value x = call.value(0);
        return switch (function) {
            case PACK_UNORM_2X16, PACK_UNORM_4X8 -> Packing.packNormalized(builder, x, false);
            case PACK_SNORM_2X16, PACK_SNORM_4X8 -> Packing.packNormalized(builder, x, true);
            case UNPACK_UNORM_2X16, UNPACK_UNORM_4X8 ->
                Packing.unpackNormalized(builder, x, call.result().rows(), false);
            case UNPACK_SNORM_2X16, UNPACK_SNORM_4X8 ->
                Packing.unpackNormalized(builder, x, call.result().rows(), true);
            case PACK_HALF_2X16 -> Packing.packHalves(builder, x);
            case UNPACK_HALF_2X16 -> Packing.unpackHalves(builder, x);
            default ->
                x.bitSize() == call.result().bitSize()
                        ? x
                        : builder.bitcast(x, call.result().bitSize());
        };
    }
}
