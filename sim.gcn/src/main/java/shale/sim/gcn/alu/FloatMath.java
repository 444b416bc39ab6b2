package shale.sim.gcn.alu;

import java.math.BigDecimal;
import shale.isa.gcn.Opcode;

/**
 * The results of float arithmetic and conversions, before rounding. An inexact 16- or 32-bit sum is given rounded to
 * odd, so that rounding it again is correct. Integers come and go as doubles too; sources are sign-extended.
 */
final class FloatMath {
    private static final double TURN = 2 * Math.PI;

    /** The manuals allow the double-precision estimates an error of 2^29 units in the last place. */
    private static final long ESTIMATE_BITS = -1L << 29;

    private static final int EXPONENT_LIMIT = 2200;

    private FloatMath() {}

    static double result(Opcode opcode, double a, double b, double c, boolean towardZero) {
        return switch (opcode) {
            case V_ADD_F32, V_ADD_F16 -> sum(a, b);
            case V_SUB_F32, V_SUB_F16 -> sum(a, -b);
            case V_SUBREV_F32, V_SUBREV_F16 -> sum(b, -a);
            case V_MUL_F32, V_MUL_F16 -> a * b;
            case V_MUL_LEGACY_F32 -> legacyProduct(a, b);
            case V_FMA_F32, V_FMA_F16, V_FMA_LEGACY_F16 -> sum(a * b, c);
            case V_MAD_F32, V_MAC_F32, V_MADMK_F32, V_MADAK_F32, V_MAD_MIX_F32, V_MAD_MIXLO_F16, V_MAD_MIXHI_F16 ->
                unfused(Precision.SINGLE, a * b, c, towardZero);
            case V_MAD_LEGACY_F32 -> unfused(Precision.SINGLE, legacyProduct(a, b), c, towardZero);
            case V_MAD_F16, V_MAD_LEGACY_F16, V_MAC_F16, V_MADMK_F16, V_MADAK_F16 ->
                unfused(Precision.HALF, a * b, c, towardZero);
            case V_ADD_F64 -> towardZero ? truncatedFma(a, 1, b) : a + b;
            case V_MUL_F64 -> towardZero ? truncatedFma(a, b, -0.0) : a * b;
            case V_FMA_F64 -> towardZero ? truncatedFma(a, b, c) : Math.fma(a, b, c);
            case V_LDEXP_F32, V_LDEXP_F16 -> Math.scalb(a, (int) Math.min(Math.max(b, -400), 400));
            case V_LDEXP_F64 -> scaled(a, (int) Math.min(Math.max(b, -EXPONENT_LIMIT), EXPONENT_LIMIT), towardZero);
            case V_MIN_F32, V_MIN_F16, V_MIN_F64 -> min(a, b);
            case V_MAX_F32, V_MAX_F16, V_MAX_F64 -> max(a, b);
            case V_MIN3_F32, V_MIN3_F16 -> min(min(a, b), c);
            case V_MAX3_F32, V_MAX3_F16 -> max(max(a, b), c);
            case V_MED3_F32, V_MED3_F16 -> median(a, b, c);
            case V_DIV_SCALE_F32, V_DIV_SCALE_F64 -> Division.of(opcode).scale(a, b, c);
            case V_DIV_FMAS_F32, V_DIV_FMAS_F64 -> Division.of(opcode).unscaledSum(a, b, c);
            case V_DIV_FIXUP_F16, V_DIV_FIXUP_F32, V_DIV_FIXUP_F64 ->
                Division.of(opcode).fixUp(a, b, c);
            case V_CUBEID_F32, V_CUBESC_F32, V_CUBETC_F32, V_CUBEMA_F32 -> cube(opcode, a, b, c);
            default -> unary(opcode, a);
        };
    }

    private static double unary(Opcode opcode, double a) {
        return switch (opcode) {
            case V_TRUNC_F32, V_TRUNC_F16, V_TRUNC_F64 -> Math.copySign(Math.floor(Math.abs(a)), a);
            case V_CEIL_F32, V_CEIL_F16, V_CEIL_F64 -> Math.ceil(a);
            case V_FLOOR_F32, V_FLOOR_F16, V_FLOOR_F64 -> Math.floor(a);
            case V_RNDNE_F32, V_RNDNE_F16, V_RNDNE_F64 -> Math.rint(a);
            case V_FRACT_F32, V_FRACT_F16, V_FRACT_F64 ->
                Math.min(a - Math.floor(a), Precision.of(opcode.sourceType(0)).largestBelowOne());
            case V_RCP_F32, V_RCP_IFLAG_F32, V_RCP_F16 -> 1 / a;
            case V_RSQ_F32, V_RSQ_F16 -> 1 / Math.sqrt(a);
            case V_SQRT_F32, V_SQRT_F16 -> Math.sqrt(a);
            case V_RCP_F64 -> estimate(1 / a);
            case V_RSQ_F64 -> estimate(1 / Math.sqrt(a));
            case V_SQRT_F64 -> estimate(Math.sqrt(a));
            case V_EXP_F32, V_EXP_F16 -> Math.pow(2, a);
            case V_LOG_F32, V_LOG_F16 ->
                a > 0 && Double.isFinite(a) ? exponent(a) - 1 + Math.log(2 * mantissa(a)) / Math.log(2) : Math.log(a);
            case V_SIN_F32, V_SIN_F16 -> sine(a, 0);
            case V_COS_F32, V_COS_F16 -> sine(a, 0.25);
            case V_FREXP_MANT_F32, V_FREXP_MANT_F16, V_FREXP_MANT_F64 -> mantissa(a);
            case V_FREXP_EXP_I32_F32, V_FREXP_EXP_I16_F16, V_FREXP_EXP_I32_F64 -> exponent(a);
            default -> converted(opcode, a);
        };
    }

    private static double converted(Opcode opcode, double a) {
        return switch (opcode) {
            case V_CVT_F32_I32,
                    V_CVT_F64_I32,
                    V_CVT_F16_I16,
                    V_CVT_F16_F32,
                    V_CVT_F32_F16,
                    V_CVT_F32_F64,
                    V_CVT_F64_F32 -> a;
            case V_CVT_F32_U32, V_CVT_F64_U32 -> (double) Integer.toUnsignedLong((int) a);
            case V_CVT_F16_U16 -> (int) a & 0xffff;
            case V_CVT_F32_UBYTE0, V_CVT_F32_UBYTE1, V_CVT_F32_UBYTE2, V_CVT_F32_UBYTE3 ->
                (int) a >> 8 * (opcode.number() - Opcode.V_CVT_F32_UBYTE0.number()) & 0xff;
            case V_CVT_OFF_F32_I4 -> (int) Bits.signed((int) a, 4) / 16.0;
            case V_CVT_I32_F32, V_CVT_I32_F64 -> (int) a;
            case V_CVT_U32_F32, V_CVT_U32_F64 -> (double) Bits.clamp((long) a, 0, 0xffffffffL);
            case V_CVT_I16_F16 -> (double) Bits.clamp((long) a, Short.MIN_VALUE, Short.MAX_VALUE);
            case V_CVT_U16_F16 -> (double) Bits.clamp((long) a, 0, 0xffff);
            case V_CVT_RPI_I32_F32 -> (int) Math.floor(a + 0.5);
            case V_CVT_FLR_I32_F32 -> (int) Math.floor(a);
            default -> throw new IllegalArgumentException(opcode + " is not float arithmetic");
        };
    }

    private static double sum(double a, double b) {
        double sum = a + b;
        double fromB = sum - a;
        double error = (a - (sum - fromB)) + (b - fromB);
        if (error == 0 || !Double.isFinite(sum) || (Double.doubleToRawLongBits(sum) & 1) != 0) {
            return sum;
        }
        return error > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
    }

    private static double unfused(Precision precision, double product, double addend, boolean towardZero) {
        return sum(precision.flush(precision.round(product, towardZero)), addend);
    }

    private static double legacyProduct(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    private static double truncatedFma(double a, double b, double c) {
        double nearest = Math.fma(a, b, c);
        if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
            return nearest;
        }
        return truncated(nearest, exactFma(a, b, c));
    }

    static BigDecimal exactFma(double a, double b, double c) {
        return new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
    }

    static BigDecimal exactlyScaled(BigDecimal value, int exponent) {
        return value.multiply(BigDecimal.valueOf(exponent < 0 ? 0.5 : 2).pow(Math.abs(exponent)));
    }

    private static double scaled(double a, int exponent, boolean towardZero) {
        double nearest = Math.scalb(a, exponent);
        if (!towardZero || !Double.isFinite(a)) {
            return nearest;
        }
        return truncated(nearest, exactlyScaled(new BigDecimal(a), exponent));
    }

    private static double truncated(double nearest, BigDecimal exact) {
        boolean roundedAway =
                Double.isInfinite(nearest) || new BigDecimal(nearest).abs().compareTo(exact.abs()) > 0;
        return roundedAway ? Math.nextAfter(nearest, 0) : nearest;
    }

    private static double min(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
    }

    private static double max(double a, double b) {
        return -min(-a, -b);
    }

    private static double median(double a, double b, double c) {
        if (Double.isNaN(a) || Double.isNaN(b) || Double.isNaN(c)) {
            return min(min(a, b), c);
        }
        return max(min(a, b), min(max(a, b), c));
    }

    private static double cube(Opcode opcode, double x, double y, double z) {
        int axis = Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y) ? 2 : Math.abs(y) >= Math.abs(x) ? 1 : 0;
        double major = axis == 2 ? z : axis == 1 ? y : x;
        int sign = major < 0 ? -1 : 1;
        return switch (opcode) {
            case V_CUBEID_F32 -> 2 * axis + (major < 0 ? 1 : 0);
            case V_CUBESC_F32 -> axis == 2 ? sign * x : axis == 1 ? x : -sign * z;
            case V_CUBETC_F32 -> axis == 1 ? sign * z : -y;
            default -> 2 * major;
        };
    }

    private static double estimate(double value) {
        return Math.abs(value) >= Double.MIN_NORMAL
                ? Double.longBitsToDouble(Double.doubleToLongBits(value) & ESTIMATE_BITS)
                : value;
    }

    /** The sine of {@code turns + phase}, reduced exactly so that it is zero at every half turn. */
    private static double sine(double turns, double phase) {
        double angle = turns % 1;
        if (angle == 0 && phase == 0) {
            return angle;
        }
        double reduced = angle + phase - Math.rint(angle + phase);
        return Math.sin(TURN * (Math.abs(reduced) > 0.25 ? Math.copySign(0.5, reduced) - reduced : reduced));
    }

    private static int exponent(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return 0;
        }
        return Math.abs(value) < Double.MIN_NORMAL
                ? Math.getExponent(value * 0x1p64) - 63
                : Math.getExponent(value) + 1;
    }

    private static double mantissa(double value) {
        return Math.scalb(value, -exponent(value));
    }
}
