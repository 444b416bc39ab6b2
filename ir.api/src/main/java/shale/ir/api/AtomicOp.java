package shale.ir.api;

import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Op;

/** What an atomic intrinsic does with the value in memory, which it also returns. */
public enum AtomicOp {
    ADD(Op.IADD),
    SIGNED_MIN(Op.IMIN),
    SIGNED_MAX(Op.IMAX),
    UNSIGNED_MIN(Op.UMIN),
    UNSIGNED_MAX(Op.UMAX),
    AND(Op.IAND),
    OR(Op.IOR),
    XOR(Op.IXOR),
    FLOAT_ADD(Op.FADD),
    EXCHANGE(null),
    COMPARE_EXCHANGE(null);

    private final @Nullable Op combiner;

    AtomicOp(@Nullable Op combiner) {
        this.combiner = combiner;
    }

    /** The value that is left in memory. */
    public long apply(Arithmetic math, long old, long data, long expected) {
        if (combiner != null) {
            return combiner.evaluate(math, old, data, 0, 0);
        }
        return this == EXCHANGE || old == expected ? data : old;
    }
}
