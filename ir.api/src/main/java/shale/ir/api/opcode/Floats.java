package shale.ir.api.opcode;

import java.math.BigDecimal;

/** Converts between {@code double} and the bits of IEEE floats of 16, 32 and 64 bits. */
public final class Floats {
    private static final int HALF_INFINITY = 0x7c00;
    private static final int HALF_NAN = 0x7e00;
    private static final int HALF_FRACTION_BITS = 10;

    private Floats() {}

    public static double value(long bits, int bitSize) {
        return switch (bitSize) {
            case 32 -> Float.intBitsToFloat((int) bits);
            case 64 -> Double.longBitsToDouble(bits);
            default -> halfValue((int) bits);
        };
    }

    /** Rounds to nearest even. Every NaN becomes the same quiet one. */
    public static long bits(double value, int bitSize) {
        return switch (bitSize) {
            case 32 -> Integer.toUnsignedLong(Float.floatToIntBits((float) value));
            case 64 -> Double.doubleToLongBits(value);
            default -> halfBits(value);
        };
    }

    public static long bits(double value, int bitSize, Rounding rounding) {
        long nearest = bits(value, bitSize);
        boolean overshot = rounding == Rounding.TOWARD_ZERO && Math.abs(value(nearest, bitSize)) > Math.abs(value);
        return overshot ? nearest - 1 : nearest;
    }

    /** Rounds a number that no {@code double} need hold, given the nearest one. */
    static long bits(BigDecimal exact, double nearest, int bitSize, Rounding rounding) {
        int excess =
                Double.isInfinite(nearest) ? 1 : new BigDecimal(nearest).abs().compareTo(exact.abs());
        long wide = Double.doubleToLongBits(nearest);
        long truncated = excess > 0 ? wide - 1 : wide;
        if (bitSize == 64) {
            return rounding == Rounding.TOWARD_ZERO ? truncated : wide;
        }
        // Rounding to odd first keeps the second rounding from seeing a tie that is not there.
        return bits(Double.longBitsToDouble(excess == 0 ? truncated : truncated | 1), bitSize, rounding);
    }

    public static int fractionBits(int bitSize) {
        return bitSize == 16 ? HALF_FRACTION_BITS : bitSize == 32 ? 23 : 52;
    }

    public static double smallestNormal(int bitSize) {
        return value(1L << fractionBits(bitSize), bitSize);
    }

    public static boolean isDenormal(long bits, int bitSize) {
        long magnitude = bits & ~Bits.signBit(bitSize);
        return magnitude != 0 && magnitude >>> fractionBits(bitSize) == 0;
    }

    /** The distance between neighbouring floats of this size around a value. */
    public static double ulp(double value, int bitSize) {
        int exponent = Math.getExponent(Math.max(Math.abs(value), smallestNormal(bitSize)));
        return Math.scalb(1.0, exponent - fractionBits(bitSize));
    }

    private static double halfValue(int bits) {
        int exponent = bits >> HALF_FRACTION_BITS & 31;
        int fraction = bits & 1023;
        double magnitude;
        if (exponent == 31) {
            magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            magnitude = Math.scalb((double) (exponent == 0 ? fraction : fraction + 1024), Math.max(exponent, 1) - 25);
        }
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static long halfBits(double value) {
        if (Double.isNaN(value)) {
            return HALF_NAN;
        }
        long sign = Double.doubleToRawLongBits(value) >>> 63 << 15;
        double magnitude = Math.min(Math.abs(value), 65536.0);
        int exponent = Math.max(Math.getExponent(magnitude), -14);
        long significand = (long) Math.rint(Math.scalb(magnitude, HALF_FRACTION_BITS - exponent));
        // The significand's leading bit, and a carry out of it, both land in the exponent field.
        return sign | Math.min(((long) (exponent + 14) << HALF_FRACTION_BITS) + significand, HALF_INFINITY);
    }
}
