package shale.sim.gcn.alu;

import shale.isa.gcn.OperandType;
import shale.isa.gcn.abi.FloatMode;
import shale.sim.gcn.wave.Fault;

/** A float size. Values of every size are handled as doubles, which hold them exactly. */
public enum Precision {
    HALF(16, 10, -14),
    SINGLE(32, 23, -126),
    DOUBLE(64, 52, -1022);

    private static final int HALF_INFINITY = 0x7c00;
    private static final int HALF_NAN = 0x7e00;

    private final int size;
    private final int fractionBits;
    private final int lowestExponent;
    private final double smallestNormal;
    private final double largest;

    Precision(int size, int fractionBits, int lowestExponent) {
        this.size = size;
        this.fractionBits = fractionBits;
        this.lowestExponent = lowestExponent;
        this.smallestNormal = Math.scalb(1.0, lowestExponent);
        this.largest = Math.scalb(2 - Math.scalb(1.0, -fractionBits), 1 - lowestExponent);
    }

    static Precision of(OperandType type) {
        return type.is16Bit() ? HALF : type.registers() == 2 ? DOUBLE : SINGLE;
    }

    long signBit() {
        return 1L << (size - 1);
    }

    long quietBit() {
        return 1L << (fractionBits - 1);
    }

    double largestBelowOne() {
        return 1 - Math.scalb(1.0, -fractionBits - 1);
    }

    /** The value of the low bits. */
    public double value(long bits) {
        return switch (this) {
            case HALF -> halfValue((int) bits);
            case SINGLE -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
        };
    }

    /** The bits of a value that this size holds exactly. Every NaN becomes the default one. */
    public long bits(double value) {
        return switch (this) {
            case HALF -> halfBits(value);
            case SINGLE -> Integer.toUnsignedLong(Float.floatToIntBits((float) value));
            case DOUBLE -> Double.doubleToLongBits(value);
        };
    }

    /** Rounds to this size, toward zero or else to nearest even. */
    public double round(double value, boolean towardZero) {
        if (this == SINGLE && !towardZero) {
            return (float) value;
        }
        if (this == DOUBLE || !Double.isFinite(value)) {
            return value;
        }
        int unit = Math.max(Math.getExponent(value), lowestExponent) - fractionBits;
        double units = Math.scalb(Math.abs(value), -unit);
        double rounded = Math.scalb(towardZero ? Math.floor(units) : Math.rint(units), unit);
        double overflow = towardZero ? largest : Double.POSITIVE_INFINITY;
        return Math.copySign(rounded > largest ? overflow : rounded, value);
    }

    /** Replaces a denormal by the zero of its sign. */
    double flush(double value) {
        return Math.abs(value) < smallestNormal ? value * 0 : value;
    }

    boolean roundsTowardZero(int mode) {
        int field = this == SINGLE ? FloatMode.ROUND_32 : FloatMode.ROUND_16_64;
        if ((mode & field) != 0 && (mode & field) != field) {
            throw new Fault("rounding toward an infinity is not simulated");
        }
        return (mode & field) != 0;
    }

    boolean keepsSourceDenormals(int mode) {
        return (mode & Integer.lowestOneBit(denormalField())) != 0;
    }

    boolean keepsResultDenormals(int mode) {
        return (mode & Integer.highestOneBit(denormalField())) != 0;
    }

    private int denormalField() {
        return this == SINGLE ? FloatMode.DENORMALS_32 : FloatMode.DENORMALS_16_64;
    }

    private static double halfValue(int bits) {
        int exponent = bits >> 10 & 31;
        int fraction = bits & 1023;
        double special = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        double magnitude = exponent == 31
                ? special
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : fraction + 1024), exponent - 25);
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static long halfBits(double value) {
        if (Double.isNaN(value)) {
            return HALF_NAN;
        }
        int exponent = Math.max(Math.getExponent(value), -14);
        long magnitude = Double.isInfinite(value)
                ? HALF_INFINITY
                : (exponent + 14L) * 1024 + (long) Math.scalb(Math.abs(value), 10 - exponent);
        return magnitude | (Double.doubleToRawLongBits(value) >>> 63) << 15;
    }
}
