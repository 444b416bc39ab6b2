package shale.ir.core.library;

import java.util.function.Supplier;
import shale.ir.api.Builder;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Functions of each component. */
public final class Elementary {
    /** Minimax fit of atan(x) / x in x squared, on [0, 1]. Relative error 4.4e-6. */
    private static final double[] ARCTANGENT = {
        0.99999563, -0.332994595, 0.195635913, -0.121239038, 0.0574772764, -0.0134804547
    };

    /** Minimax fit of asin(x) / x in x squared, on [0, 0.5]. Relative error 1.6e-6. */
    private static final double[] ARCSINE = {0.999998491, 0.166852195, 0.0714840077, 0.0650675644};

    /** Minimax fit of acos(x) / sqrt(1 - x) in x, on [0, 1]. Relative error 5.7e-6. */
    private static final double[] ARCCOSINE = {1.57078744, -0.214110813, 0.0845965616, -0.0356434239, 0.0085918014};

    private Elementary() {}

    public static Value scale(Builder builder, Value x, double factor) {
        return builder.op(Op.FMUL, x, builder.floatLike(x, factor));
    }

    public static Value tan(Builder builder, Value x) {
        return builder.op(Op.FDIV, builder.op(Op.FSIN, x), builder.op(Op.FCOS, x));
    }

    /** Above a half it uses asin(x) = pi / 2 - 2 asin(sqrt((1 - x) / 2)), which keeps the relative error small. */
    public static Value asin(Builder builder, Value x) {
        Value magnitude = builder.op(Op.FABS, x);
        Value small = builder.op(Op.FLT, magnitude, builder.floatLike(x, 0.5));
        Value square = builder.op(
                Op.BCSEL, small, builder.op(Op.FMUL, x, x), scale(builder, from(builder, 1, magnitude), 0.5));
        Value ratio = polynomial(builder, square, ARCSINE);
        Value half = builder.op(Op.FMUL, builder.op(Op.FSQRT, square), ratio);
        Value large = negatedIfNegative(builder, from(builder, Math.PI / 2, scale(builder, half, 2)), x);
        return builder.op(Op.BCSEL, small, builder.op(Op.FMUL, x, ratio), large);
    }

    public static Value acos(Builder builder, Value x) {
        Value magnitude = builder.op(Op.FABS, x);
        Value angle = builder.op(
                Op.FMUL, builder.op(Op.FSQRT, from(builder, 1, magnitude)), polynomial(builder, magnitude, ARCCOSINE));
        return builder.op(Op.BCSEL, isNegative(builder, x), from(builder, Math.PI, angle), angle);
    }

    public static Value atan(Builder builder, Value x) {
        return negatedIfNegative(builder, firstQuadrant(builder, builder.op(Op.FABS, x), builder.floatLike(x, 1)), x);
    }

    /** The angle of the point (x, y). The origin gives 0. */
    public static Value atan2(Builder builder, Value y, Value x) {
        Value angle = firstQuadrant(builder, builder.op(Op.FABS, y), builder.op(Op.FABS, x));
        return negatedIfNegative(
                builder, builder.op(Op.BCSEL, isNegative(builder, x), from(builder, Math.PI, angle), angle), y);
    }

    private static Value firstQuadrant(Builder builder, Value rise, Value run) {
        Value lesser = builder.op(Op.FMIN, rise, run);
        Value greater = builder.op(Op.FMAX, rise, run);
        // Saturating turns the NaN of 0 / 0 into 0.
        Value ratio = builder.op(Op.FSAT, builder.op(Op.FDIV, lesser, greater));
        Value angle = builder.op(Op.FMUL, ratio, polynomial(builder, builder.op(Op.FMUL, ratio, ratio), ARCTANGENT));
        return builder.op(Op.BCSEL, builder.op(Op.FLT, run, rise), from(builder, Math.PI / 2, angle), angle);
    }

    public static Value exp(Builder builder, Value x) {
        return builder.op(Op.FEXP2, scale(builder, x, 1 / Math.log(2)));
    }

    public static Value log(Builder builder, Value x) {
        return scale(builder, builder.op(Op.FLOG2, x), Math.log(2));
    }

    public static Value sinh(Builder builder, Value x) {
        return scale(builder, builder.op(Op.FSUB, exp(builder, x), exp(builder, builder.op(Op.FNEG, x))), 0.5);
    }

    public static Value cosh(Builder builder, Value x) {
        return scale(builder, builder.op(Op.FADD, exp(builder, x), exp(builder, builder.op(Op.FNEG, x))), 0.5);
    }

    /** The result is 1 to the last bit long before the exponential would overflow, so the argument stops there. */
    public static Value tanh(Builder builder, Value x) {
        Value limited = builder.op(Op.FMIN, x, builder.floatLike(x, x.bitSize() == 16 ? 4.5 : 20));
        Value power = exp(builder, scale(builder, limited, 2));
        return builder.op(Op.FDIV, plus(builder, power, -1), plus(builder, power, 1));
    }

    public static Value asinh(Builder builder, Value x) {
        Value root = builder.op(Op.FSQRT, plus(builder, builder.op(Op.FMUL, x, x), 1));
        return negatedIfNegative(builder, log(builder, builder.op(Op.FADD, builder.op(Op.FABS, x), root)), x);
    }

    public static Value acosh(Builder builder, Value x) {
        return log(builder, builder.op(Op.FADD, x, builder.op(Op.FSQRT, plus(builder, builder.op(Op.FMUL, x, x), -1))));
    }

    public static Value atanh(Builder builder, Value x) {
        return scale(builder, log(builder, builder.op(Op.FDIV, plus(builder, x, 1), from(builder, 1, x))), 0.5);
    }

    /** The remainder with the sign of {@code y}. */
    public static Value mod(Builder builder, Value x, Value y) {
        return builder.op(Op.FSUB, x, builder.op(Op.FMUL, y, builder.op(Op.FFLOOR, builder.op(Op.FDIV, x, y))));
    }

    public static Value step(Builder builder, Value edge, Value x) {
        return builder.op(Op.B2F, x.bitSize(), builder.op(Op.FGE, x, edge));
    }

    public static Value smoothstep(Builder builder, Value low, Value high, Value x) {
        Value t = builder.op(Op.FSAT, builder.op(Op.FDIV, builder.op(Op.FSUB, x, low), builder.op(Op.FSUB, high, low)));
        return builder.op(Op.FMUL, builder.op(Op.FMUL, t, t), from(builder, 3, scale(builder, t, 2)));
    }

    public static Value isNaN(Builder builder, Value x) {
        return exactly(builder, () -> builder.op(Op.FNE, x, x));
    }

    public static Value isInfinite(Builder builder, Value x) {
        return exactly(
                builder,
                () -> builder.op(Op.FEQ, builder.op(Op.FABS, x), builder.floatLike(x, Double.POSITIVE_INFINITY)));
    }

    /** Builds operations that no inexact rule may touch. */
    public static Value exactly(Builder builder, Supplier<Value> steps) {
        int flags = builder.flags();
        builder.setFlags(Operation.EXACT);
        Value result = steps.get();
        builder.setFlags(flags);
        return result;
    }

    static Value from(Builder builder, double minuend, Value x) {
        return builder.op(Op.FSUB, builder.floatLike(x, minuend), x);
    }

    static Value isNegative(Builder builder, Value x) {
        return builder.op(Op.FLT, x, builder.floatLike(x, 0));
    }

    private static Value plus(Builder builder, Value x, double addend) {
        return builder.op(Op.FADD, x, builder.floatLike(x, addend));
    }

    private static Value negatedIfNegative(Builder builder, Value magnitude, Value sign) {
        return builder.op(Op.BCSEL, isNegative(builder, sign), builder.op(Op.FNEG, magnitude), magnitude);
    }

    private static Value polynomial(Builder builder, Value x, double[] coefficients) {
        Value sum = builder.floatLike(x, coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = plus(builder, builder.op(Op.FMUL, sum, x), coefficients[i]);
        }
        return sum;
    }
}
