package shale.ir.core.analysis;

import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;

/**
 * Bounds on a float value, good for all its components in any float mode and on any implementation. The bounds may be
 * infinite, and a bound of zero covers both zeros. Like {@link Ranges}, it looks a few operations deep.
 *
 * @param whole whether every finite value is a whole number
 */
public record FloatRange(double min, double max, boolean mayBeNaN, boolean whole) {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final FloatRange ANY = new FloatRange(-INFINITY, INFINITY, true, false);
    private static final int DEPTH = 5;

    public static FloatRange of(Value value) {
        return of(value, DEPTH);
    }

    public boolean isFinite() {
        return !mayBeNaN && min > -INFINITY && max < INFINITY;
    }

    private static FloatRange of(Value value, int depth) {
        if (value instanceof Constant constant) {
            FloatRange range = exactly(constant.real(0));
            for (int i = 1; i < constant.width(); i++) {
                range = range.union(exactly(constant.real(i)));
            }
            return range.widened(value.bitSize());
        }
        if (depth > 0 && value instanceof Swizzle swizzle) {
            return of(swizzle.source(), depth - 1);
        }
        return depth > 0 && value instanceof Operation operation && operation.opcode() instanceof Op op
                ? ofOperation(op, operation, depth - 1).widened(value.bitSize())
                : ANY;
    }

    private static FloatRange ofOperation(Op op, Operation operation, int depth) {
        return switch (op) {
            case B2F -> new FloatRange(0, 1, false, true);
            case U2F -> {
                long max = Ranges.unsignedMax(operation.operand(0));
                yield new FloatRange(0, max < 0 ? 0x1p64 : max, false, true);
            }
            case I2F -> {
                Interval integers = Ranges.signed(operation.operand(0));
                yield new FloatRange(integers.min(), integers.max(), false, true);
            }
            case BCSEL -> of(operation.operand(1), depth).union(of(operation.operand(2), depth));
            case FADD, FSUB, FMUL, FFMA, FMIN, FMAX -> ofBinary(op, operation, depth);
            case FNEG, FABS, FSAT, FFLOOR, FCEIL, FTRUNC, FROUND_EVEN, FFRACT, FSQRT, FRSQ, FEXP2, FSIN, FCOS ->
                of(operation.operand(0), depth).through(op);
            default -> ANY;
        };
    }

    private FloatRange through(Op op) {
        return switch (op) {
            case FNEG -> new FloatRange(-max, -min, mayBeNaN, whole);
            case FABS -> new FloatRange(Math.max(0, Math.max(min, -max)), Math.max(max, -min), mayBeNaN, whole);
            case FSAT -> new FloatRange(0, 1, false, whole);
            case FFRACT -> new FloatRange(0, 1, !isFinite(), false);
            case FSQRT, FRSQ ->
                new FloatRange(op == Op.FSQRT || min > 0 ? 0 : -INFINITY, INFINITY, mayBeNaN || min < 0, false);
            case FEXP2 -> new FloatRange(0, INFINITY, mayBeNaN, false);
            case FSIN, FCOS -> new FloatRange(-2, 2, !isFinite(), false);
            default -> new FloatRange(Math.floor(min), Math.ceil(max), mayBeNaN, true);
        };
    }

    private static FloatRange ofBinary(Op op, Operation operation, int depth) {
        FloatRange a = of(operation.operand(0), depth);
        boolean same = operation.operand(0) == operation.operand(1);
        FloatRange b = same ? a : of(operation.operand(1), depth);
        return switch (op) {
            case FADD -> a.plus(b);
            case FSUB -> a.plus(b.through(Op.FNEG));
            case FMUL -> a.times(b, same);
            case FFMA -> a.times(b, same).widened(operation.bitSize()).plus(of(operation.operand(2), depth));
            case FMIN -> a.least(b);
            default -> a.through(Op.FNEG).least(b.through(Op.FNEG)).through(Op.FNEG);
        };
    }

    private FloatRange plus(FloatRange other) {
        boolean cancels = (max == INFINITY && other.min == -INFINITY) || (min == -INFINITY && other.max == INFINITY);
        return between(min + other.min, max + other.max, cancels || mayBeNaN || other.mayBeNaN, whole && other.whole);
    }

    private FloatRange times(FloatRange other, boolean square) {
        boolean bothWhole = whole && other.whole;
        if (square) {
            return between(0, Math.max(min * min, max * max), mayBeNaN, bothWhole);
        }
        boolean finite = isFinite() && other.isFinite();
        if (!finite) {
            return new FloatRange(min >= 0 && other.min >= 0 ? 0 : -INFINITY, INFINITY, true, bothWhole);
        }
        return between(
                Math.min(Math.min(min * other.min, min * other.max), Math.min(max * other.min, max * other.max)),
                Math.max(Math.max(min * other.min, min * other.max), Math.max(max * other.min, max * other.max)),
                false,
                bothWhole);
    }

    /** A NaN loses, so an operand that may be one does not bound the result from above. */
    private FloatRange least(FloatRange other) {
        double top = Math.min(mayBeNaN ? INFINITY : max, other.mayBeNaN ? INFINITY : other.max);
        return new FloatRange(
                Math.min(min, other.min),
                Math.min(top, Math.max(max, other.max)),
                mayBeNaN && other.mayBeNaN,
                whole && other.whole);
    }

    private FloatRange union(FloatRange other) {
        return new FloatRange(
                Math.min(min, other.min), Math.max(max, other.max), mayBeNaN || other.mayBeNaN, whole && other.whole);
    }

    /** Moves the bounds outward to cover any rounding to a size, and the flushing of denormals. */
    private FloatRange widened(int bitSize) {
        return new FloatRange(-above(-min, bitSize), above(max, bitSize), mayBeNaN, whole);
    }

    private static double above(double bound, int bitSize) {
        if (bound <= 0 && bound > -Floats.smallestNormal(bitSize)) {
            return 0;
        }
        long towardZero = Floats.bits(bound, bitSize, Rounding.TOWARD_ZERO);
        double inner = Floats.value(towardZero, bitSize);
        // A bound that was itself rounded in a double may hide a little more beyond it.
        if (bound < 0) {
            return bitSize == 64 && bound != -1 ? Math.nextUp(inner) : inner;
        }
        return inner == bound ? bound : Floats.value(towardZero + 1, bitSize);
    }

    private static FloatRange between(double min, double max, boolean mayBeNaN, boolean whole) {
        return new FloatRange(Double.isNaN(min) ? -INFINITY : min, Double.isNaN(max) ? INFINITY : max, mayBeNaN, whole);
    }

    private static FloatRange exactly(double value) {
        return Double.isNaN(value) ? ANY : new FloatRange(value, value, false, value == Math.rint(value));
    }
}
