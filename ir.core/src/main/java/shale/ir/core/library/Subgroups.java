package shale.ir.core.library;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** The subgroup functions that are made of others. A ballot is four 32-bit words. */
public final class Subgroups {
    /** Which lanes a mask has, by how their index compares with this lane's. */
    public enum Mask {
        EQUAL,
        GREATER_OR_EQUAL,
        GREATER,
        LESS_OR_EQUAL,
        LESS
    }

    private static final int WORDS = 4;

    private Subgroups() {}

    public static Value lane(Builder builder) {
        return builder.builtIn(BuiltIn.SUBGROUP_INVOCATION, 0);
    }

    public static Value mask(Builder builder, Mask mask) {
        Value lane = lane(builder);
        Value next = builder.op(Op.IADD, lane, builder.int32(1));
        return switch (mask) {
            case LESS -> below(builder, lane);
            case LESS_OR_EQUAL -> below(builder, next);
            case EQUAL -> builder.op(Op.IXOR, below(builder, lane), below(builder, next));
            case GREATER_OR_EQUAL -> builder.op(Op.IXOR, everyLane(builder), below(builder, lane));
            case GREATER -> builder.op(Op.IXOR, everyLane(builder), below(builder, next));
        };
    }

    public static Value bitExtract(Builder builder, Value ballot, Value index) {
        Value word = builder.component(ballot, 0);
        for (int i = 1; i < WORDS; i++) {
            word = builder.op(
                    Op.BCSEL, builder.op(Op.UGE, index, builder.int32(32L * i)), builder.component(ballot, i), word);
        }
        return builder.op(
                Op.INE, builder.op(Op.IAND, builder.op(Op.USHR, word, index), builder.int32(1)), builder.int32(0));
    }

    /** Counts the bits of the lanes in a mask, or of all lanes if there is none. */
    public static Value bitCount(Builder builder, Value ballot, @Nullable Mask lanes) {
        Value counted = builder.op(Op.IAND, ballot, lanes == null ? everyLane(builder) : mask(builder, lanes));
        return across(builder, Op.IADD, builder.op(Op.BIT_COUNT, counted));
    }

    /** The lowest or the highest lane whose bit is set. */
    public static Value find(Builder builder, Value ballot, boolean highest) {
        Value inWord =
                builder.op(highest ? Op.UFIND_MSB : Op.FIND_LSB, builder.op(Op.IAND, ballot, everyLane(builder)));
        // An empty word gives -1, which stays -1 here and loses both comparisons.
        return across(builder, highest ? Op.IMAX : Op.UMIN, builder.op(Op.IOR, inWord, firstBits(builder)));
    }

    /** Compares floats as floats if asked to, and otherwise bit for bit. */
    public static Value allEqual(Builder builder, Value value, boolean floats) {
        Value first = builder.emit(
                Intrinsic.of(IntrinsicOp.READ_FIRST).with(Role.DATA, value), value.bitSize(), value.width());
        Value same = across(builder, Op.IAND, builder.op(floats ? Op.FEQ : Op.IEQ, value, first));
        return builder.emit(Intrinsic.of(IntrinsicOp.VOTE_ALL).with(Role.CONDITION, same), same.bitSize(), 1);
    }

    private static Value everyLane(Builder builder) {
        return below(builder, builder.builtIn(BuiltIn.SUBGROUP_SIZE, 0));
    }

    private static Value below(Builder builder, Value count) {
        Value inWord = builder.op(Op.IMAX, builder.op(Op.ISUB, count, firstBits(builder)), builder.int32(0));
        Value partial = builder.op(Op.INOT, builder.op(Op.ISHL, builder.int32(-1), inWord));
        return builder.op(Op.BCSEL, builder.op(Op.ILT, inWord, builder.int32(32)), partial, builder.int32(-1));
    }

    private static Value firstBits(Builder builder) {
        return builder.shader().constant(32, new long[] {0, 32, 64, 96});
    }

    private static Value across(Builder builder, Op op, Value vector) {
        Value result = builder.component(vector, 0);
        for (int i = 1; i < vector.width(); i++) {
            result = builder.op(op, result, builder.component(vector, i));
        }
        return result;
    }
}
