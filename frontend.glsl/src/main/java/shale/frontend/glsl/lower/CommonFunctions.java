package shale.frontend.glsl.lower;

import shale.frontend.glsl.builtin.FloatFunction;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.core.library.Elementary;

/** The angle, exponential and common functions. */
record CommonFunctions(BuiltInCall call) {
    Value floats(FloatFunction function) {
        Builder builder = call.builder();
        Value x = call.value(0);
        return switch (function) {
            case RADIANS -> Elementary.scale(builder, x, Math.PI / 180);
            case DEGREES -> Elementary.scale(builder, x, 180 / Math.PI);
            case SIN -> apply(Op.FSIN);
            case COS -> apply(Op.FCOS);
            case TAN -> Elementary.tan(builder, x);
            case ASIN -> Elementary.asin(builder, x);
            case ACOS -> Elementary.acos(builder, x);
            case ATAN ->
                call.arguments().size() == 1
                        ? Elementary.atan(builder, x)
                        : Elementary.atan2(builder, x, call.value(1));
            case EXP -> Elementary.exp(builder, x);
            case LOG -> Elementary.log(builder, x);
            case EXP_2 -> apply(Op.FEXP2);
            case LOG_2 -> apply(Op.FLOG2);
            case SINH -> Elementary.sinh(builder, x);
            case COSH -> Elementary.cosh(builder, x);
            case TANH -> Elementary.tanh(builder, x);
            case ASINH -> Elementary.asinh(builder, x);
            case ACOSH -> Elementary.acosh(builder, x);
            case ATANH -> Elementary.atanh(builder, x);
            case POW -> apply(Op.FPOW);
            case SQRT -> apply(Op.FSQRT);
            case INVERSESQRT -> apply(Op.FRSQ);
            case FLOOR -> apply(Op.FFLOOR);
            case CEIL -> apply(Op.FCEIL);
            case FRACT -> apply(Op.FFRACT);
            case TRUNC -> apply(Op.FTRUNC);
            case ROUND, ROUND_EVEN -> apply(Op.FROUND_EVEN);
            case ABS -> apply(pick(Op.FABS, Op.IABS, Op.IABS));
            case SIGN -> apply(pick(Op.FSIGN, Op.ISIGN, Op.ISIGN));
            case MOD -> Elementary.mod(builder, x, call.value(1));
            case MIN -> apply(pick(Op.FMIN, Op.IMIN, Op.UMIN));
            case MAX -> apply(pick(Op.FMAX, Op.IMAX, Op.UMAX));
            case CLAMP -> least(greatest(x, call.value(1)), call.value(2));
            case MIN_3 -> least(least(x, call.value(1)), call.value(2));
            case MAX_3 -> greatest(greatest(x, call.value(1)), call.value(2));
            case MID_3 -> greatest(least(x, call.value(1)), least(greatest(x, call.value(1)), call.value(2)));
            case MIX ->
                call.scalar(2) == Scalar.BOOL ? builder.op(Op.BCSEL, call.value(2), call.value(1), x) : apply(Op.FLRP);
            case STEP -> Elementary.step(builder, x, call.value(1));
            case SMOOTHSTEP -> Elementary.smoothstep(builder, x, call.value(1), call.value(2));
            case ISNAN -> Elementary.isNaN(builder, x);
            case ISINF -> Elementary.isInfinite(builder, x);
            case FMA -> apply(Op.FFMA);
            case LDEXP -> apply(Op.LDEXP);
            case MODF -> {
                call.give(1, builder.op(Op.FTRUNC, x));
                yield builder.op(Op.FSUB, x, call.value(1));
            }
            case FREXP -> {
                call.give(1, builder.op(Op.FREXP_EXP, x));
                yield builder.op(Op.FREXP_SIG, x);
            }
            // Since version 4.40, the noise functions give zero.
            default -> builder.shader().constant(32, new long[call.result().rows()]);
        };
    }

    private Value apply(Op op) {
        return call.builder().op(op, call.values());
    }

    private Op pick(Op floats, Op signed, Op unsigned) {
        return Arithmetic.pick(call.scalar(0), floats, signed, unsigned);
    }

    private Value least(Value a, Value b) {
        return call.builder().op(pick(Op.FMIN, Op.IMIN, Op.UMIN), a, b);
    }

    private Value greatest(Value a, Value b) {
        return call.builder().op(pick(Op.FMAX, Op.IMAX, Op.UMAX), a, b);
    }
}
