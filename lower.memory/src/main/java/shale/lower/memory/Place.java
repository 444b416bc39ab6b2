package shale.lower.memory;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/**
 * Where a deref points. The constant stays apart until an access adds it last, where a backend can fold it.
 *
 * @param resource the buffer's descriptor, if it is in one
 * @param dynamic the part of the offset or address that is not constant
 * @param start the offset that the compiler gave the variable, which the constant includes
 * @param extent the size of the variable, or 0 if it is not known
 */
record Place(
        Space space, @Nullable Value resource, @Nullable Value dynamic, long constant, int start, int extent) {
    Place plus(long bytes) {
        return new Place(space, resource, dynamic, constant + bytes, start, extent);
    }

    Place plus(Builder builder, Value bytes) {
        Value sum = dynamic == null ? bytes : builder.op(Op.IADD, dynamic, bytes);
        return new Place(space, resource, sum, constant, start, extent);
    }

    /** The offset or address, some bytes further on. */
    Value address(Builder builder, int bytes) {
        if (dynamic == null) {
            return builder.int32(constant + bytes);
        }
        return constant + bytes == 0
                ? dynamic
                : builder.op(Op.IADD, dynamic, builder.integerLike(dynamic, constant + bytes));
    }

    /** The intrinsic that does here what another does through a deref. */
    IntrinsicOp counterpart(IntrinsicOp op) {
        return switch (space) {
            case UNIFORM_BUFFER, STORAGE_BUFFER ->
                choose(op, IntrinsicOp.LOAD_BUFFER, IntrinsicOp.STORE_BUFFER, IntrinsicOp.ATOMIC_BUFFER);
            case SHARED -> choose(op, IntrinsicOp.LOAD_SHARED, IntrinsicOp.STORE_SHARED, IntrinsicOp.ATOMIC_SHARED);
            case GLOBAL -> choose(op, IntrinsicOp.LOAD_GLOBAL, IntrinsicOp.STORE_GLOBAL, IntrinsicOp.ATOMIC_GLOBAL);
            case LOCAL -> op == IntrinsicOp.LOAD_DEREF ? IntrinsicOp.LOAD_SCRATCH : IntrinsicOp.STORE_SCRATCH;
            case PUSH_CONSTANT -> IntrinsicOp.LOAD_PUSH_CONSTANT;
            case CONSTANT -> IntrinsicOp.LOAD_CONSTANT;
            case INPUT, OUTPUT, IMAGE -> throw new IllegalStateException(space + " has no offsets");
        };
    }

    private static IntrinsicOp choose(IntrinsicOp op, IntrinsicOp load, IntrinsicOp store, IntrinsicOp atomic) {
        return op == IntrinsicOp.LOAD_DEREF ? load : op == IntrinsicOp.STORE_DEREF ? store : atomic;
    }
}
