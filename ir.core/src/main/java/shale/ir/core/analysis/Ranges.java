package shale.ir.core.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Swizzle;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.SpecExpression;

/**
 * Bounds on integer values, good for all their components. Each question looks a few operations deep and keeps nothing,
 * so the answers stay right while a pass changes the IR.
 */
public final class Ranges {
    private static final int DEPTH = 7;
    private static final int MAX_PHI_SOURCES = 3;
    private static final int MAX_SUBGROUP_SIZE = 128;
    private static final int MAX_WORKGROUP_COUNT = 65_535;

    private Ranges() {}

    /** Bounds on the value, read as signed. */
    public static Interval signed(Value value) {
        return of(value, DEPTH);
    }

    /** An upper bound on the value, read as unsigned. Compare it as unsigned if the value has 64 bits. */
    public static long unsignedMax(Value value) {
        Interval range = signed(value);
        return range.isNonNegative() ? range.max() : Bits.mask(value.bitSize());
    }

    public static boolean fitsSigned(Value value, int bits) {
        return signed(value).fitsSigned(bits);
    }

    public static boolean fitsUnsigned(Value value, int bits) {
        return Long.compareUnsigned(unsignedMax(value), Bits.mask(bits)) <= 0;
    }

    private static Interval of(Value value, int depth) {
        if (value instanceof Constant constant) {
            Interval range = exactly(constant.signed(0));
            for (int i = 1; i < constant.width(); i++) {
                range = range.union(exactly(constant.signed(i)));
            }
            return range;
        }
        Interval range = depth <= 0 ? null : ofComputed(value, depth - 1);
        return range != null && range.fitsSigned(value.bitSize()) ? range : Interval.all(value.bitSize());
    }

    private static @Nullable Interval ofComputed(Value value, int depth) {
        if (value instanceof Operation operation) {
            return operation.opcode() instanceof Op op ? ofOperation(op, operation, depth) : null;
        }
        if (value instanceof Swizzle swizzle) {
            return of(swizzle.source(), depth);
        }
        if (value instanceof Phi phi) {
            return phi.isParameter() ? ofCounter(phi, depth - 2) : ofResult(phi, depth - 1);
        }
        return value instanceof Intrinsic intrinsic && intrinsic.is(IntrinsicOp.LOAD_BUILT_IN)
                ? ofBuiltIn(intrinsic)
                : null;
    }

    private static @Nullable Interval ofOperation(Op op, Operation operation, int depth) {
        return switch (op) {
            case B2I, UADD_CARRY, USUB_BORROW -> new Interval(0, 1);
            case ISIGN -> new Interval(-1, 1);
            case BIT_COUNT, UCLZ -> new Interval(0, operation.operandSize());
            case FIND_LSB, UFIND_MSB, IFIND_MSB -> new Interval(-1, operation.operandSize() - 1L);
            case BCSEL -> of(operation.operand(1), depth).union(of(operation.operand(2), depth));
            case I2I -> of(operation.operand(0), depth);
            case U2U, UNPACK_64_2X32_SPLIT_X, UNPACK_32_2X16_SPLIT_X -> unsigned(operation.operand(0), depth);
            case INEG -> of(operation.operand(0), depth).negated();
            case UBFE, IBFE, UBITFIELD_EXTRACT, IBITFIELD_EXTRACT -> ofField(op, operation.operand(2));
            case ISHL, ISHR, USHR -> ofShift(op, operation, depth);
            case IADD, ISUB, IMUL, AMUL, IMUL24, UMUL24, IMIN, IMAX ->
                ofArithmetic(op, of(operation.operand(0), depth), of(operation.operand(1), depth));
            case IAND, IOR, IXOR, UMIN, UMAX, UDIV, UMOD ->
                ofUnsigned(op, of(operation.operand(0), depth), of(operation.operand(1), depth));
            default -> null;
        };
    }

    private static @Nullable Interval ofArithmetic(Op op, Interval a, Interval b) {
        return switch (op) {
            case IADD -> a.plus(b);
            case ISUB -> a.plus(b.negated());
            case IMIN -> new Interval(Math.min(a.min(), b.min()), Math.min(a.max(), b.max()));
            case IMAX -> new Interval(Math.max(a.min(), b.min()), Math.max(a.max(), b.max()));
            case IMUL24 -> a.union(b).fitsSigned(24) ? a.times(b) : null;
            case UMUL24 -> a.union(b).isNonNegative() && a.union(b).fitsSigned(25) ? a.times(b) : null;
            default -> a.times(b);
        };
    }

    private static @Nullable Interval ofUnsigned(Op op, Interval a, Interval b) {
        boolean both = a.isNonNegative() && b.isNonNegative();
        return switch (op) {
            case IAND, UMIN -> {
                Interval tighter = !b.isNonNegative() || (a.isNonNegative() && a.max() < b.max()) ? a : b;
                yield tighter.isNonNegative() ? new Interval(0, tighter.max()) : null;
            }
            case UMAX -> both ? ofArithmetic(Op.IMAX, a, b) : null;
            case UDIV -> both && b.min() > 0 ? new Interval(0, a.max() / b.min()) : null;
            case UMOD -> b.min() > 0 ? new Interval(0, b.max() - 1) : null;
            default -> both ? new Interval(0, Bits.mask(64 - Long.numberOfLeadingZeros(a.max() | b.max()))) : null;
        };
    }

    private static @Nullable Interval ofShift(Op op, Operation operation, int depth) {
        Interval value = of(operation.operand(0), depth);
        int size = operation.bitSize();
        if (!(operation.operand(1) instanceof Constant constant) || !constant.isAll(constant.bits())) {
            return op == Op.ISHR || (op == Op.USHR && value.isNonNegative()) ? value.union(exactly(0)) : null;
        }
        int count = (int) constant.bits() & (size - 1);
        if (op == Op.ISHL) {
            return value.times(exactly(1L << count));
        }
        return op == Op.ISHR || value.isNonNegative() || count == 0
                ? new Interval(value.min() >> count, value.max() >> count)
                : new Interval(0, Bits.mask(size - count));
    }

    private static @Nullable Interval ofField(Op op, Value count) {
        if (!(count instanceof Constant bits) || bits.width() > 1 || bits.bits() == 0 || bits.bits() >= 32) {
            return null;
        }
        return op == Op.IBFE || op == Op.IBITFIELD_EXTRACT
                ? Interval.all((int) bits.bits())
                : new Interval(0, Bits.mask((int) bits.bits()));
    }

    private static @Nullable Interval unsigned(Value value, int depth) {
        Interval range = of(value, depth);
        if (range.isNonNegative()) {
            return range;
        }
        return value.bitSize() < Long.SIZE ? new Interval(0, Bits.mask(value.bitSize())) : null;
    }

    private static @Nullable Interval ofResult(Phi phi, int depth) {
        List<? extends Instruction> sources = phi.sources();
        if (sources.size() > MAX_PHI_SOURCES) {
            return null;
        }
        Interval range = null;
        for (Instruction source : sources) {
            Interval incoming = of(source.operand(phi.index()), depth);
            range = range == null ? incoming : range.union(incoming);
        }
        return range;
    }

    /** A parameter that rises by a constant, and only comes round again if it was below a limit. */
    private static @Nullable Interval ofCounter(Phi counter, int depth) {
        Loop loop = (Loop) counter.owner();
        long step = loop.repeats() ? stepOf(counter, loop.body().terminator().operand(counter.index())) : 0;
        for (Use use = counter.firstUse(); use != null && step > 0; use = use.next()) {
            if (use.index() == 0 && use.user() instanceof Operation test && staysOnlyIfBelow(loop, test)) {
                Interval first = of(loop.operand(counter.index()), depth);
                Interval limit = of(test.operand(1), depth);
                boolean signed = test.is(Op.ILT) || test.is(Op.IGE);
                if (signed || first.union(limit).isNonNegative()) {
                    long last = limit.plus(exactly(step - 1)).max();
                    return last == Long.MAX_VALUE ? null : new Interval(first.min(), Math.max(first.max(), last));
                }
            }
        }
        return null;
    }

    private static long stepOf(Phi counter, Value next) {
        if (next instanceof Operation sum && sum.is(Op.IADD) && counter.width() == 1) {
            for (int i = 0; i < 2; i++) {
                if (sum.operand(i) == counter && sum.operand(1 - i) instanceof Constant step) {
                    return step.signed(0);
                }
            }
        }
        return 0;
    }

    private static boolean staysOnlyIfBelow(Loop loop, Operation test) {
        boolean below = test.is(Op.ILT) || test.is(Op.ULT);
        Use use = test.firstUse();
        return (below || test.is(Op.IGE) || test.is(Op.UGE))
                && use != null
                && use.user() instanceof If exit
                && exit.block() == loop.body()
                && (below ? exit.elseBlock() : exit.thenBlock()).terminator().kind() == Jump.Kind.BREAK;
    }

    private static @Nullable Interval ofBuiltIn(Intrinsic load) {
        return switch (load.get(Attribute.BUILT_IN, BuiltIn.class)) {
            case LOCAL_INVOCATION_ID ->
                load.shader().workgroupSize().get(load.get(Attribute.COMPONENT)) instanceof SpecExpression.Literal size
                        ? new Interval(0, size.bits() - 1)
                        : null;
            case SUBGROUP_INVOCATION -> new Interval(0, MAX_SUBGROUP_SIZE - 1);
            case SUBGROUP_SIZE -> new Interval(1, MAX_SUBGROUP_SIZE);
            // The drivers of every target limit y and z to 16 bits; x can be larger.
            case WORKGROUP_ID, WORKGROUP_COUNT ->
                load.get(Attribute.COMPONENT) > 0 ? new Interval(0, MAX_WORKGROUP_COUNT) : null;
            default -> null;
        };
    }

    private static Interval exactly(long value) {
        return new Interval(value, value);
    }
}
