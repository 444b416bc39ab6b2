package shale.ir.api.opcode;

import java.math.BigDecimal;

/**
 * The sizes and float modes of one evaluation, with the arithmetic that evaluations share. Operands arrive
 * zero-extended; a result may have anything in its unused high bits.
 *
 * @param size the bit size of the operand that {@link Opcode#sizingOperand} names
 */
public record Arithmetic(int size, int resultSize, FloatModes modes) {
    public long signed(long bits) {
        return Bits.signed(bits, size);
    }

    public double real(long bits) {
        return Floats.value(bits, size);
    }

    public long bool(boolean value) {
        return value ? -1 : 0;
    }

    public long signBit() {
        return Bits.signBit(size);
    }

    /** A shift count as hardware takes it: modulo the size. */
    public int shift(long count) {
        return (int) count & (size - 1);
    }

    /** Rounds to the result's size, in the shader's mode. */
    public long round(double value) {
        return Floats.bits(value, resultSize, rounding());
    }

    /** A result as GPUs deliver it: a 32-bit denormal becomes a zero, unless the shader's mode keeps it. */
    public long flushed(long result) {
        boolean flushes = resultSize == 32 && !modes.single().denormals() && Floats.isDenormal(result, resultSize);
        return flushes ? result & Bits.signBit(resultSize) : result;
    }

    /** The distance between results around this one. */
    public double ulp(double result) {
        return Floats.ulp(result, resultSize);
    }

    public long add(long a, long b) {
        return rounding() == Rounding.NEAREST_EVEN ? round(real(a) + real(b)) : fusedMultiplyAdd(a, round(1), b);
    }

    public long subtract(long a, long b) {
        return add(a, b ^ signBit());
    }

    public long multiply(long a, long b) {
        return rounding() == Rounding.NEAREST_EVEN ? round(real(a) * real(b)) : fusedMultiplyAdd(a, b, signBit());
    }

    public long fusedMultiplyAdd(long a, long b, long c) {
        double x = real(a);
        double y = real(b);
        double z = real(c);
        if (rounding() == Rounding.NEAREST_EVEN || !Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(z)) {
            return round(size == 32 ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z));
        }
        BigDecimal exact = new BigDecimal(x).multiply(new BigDecimal(y)).add(new BigDecimal(z));
        return Floats.bits(exact, Math.fma(x, y, z), resultSize, rounding());
    }

    /** The lesser float. A NaN loses to a number, and -0 is below +0. */
    public long minimum(long a, long b) {
        return Double.isNaN(real(a)) || Double.compare(real(b), real(a)) < 0 ? b : a;
    }

    /** The greater float. A NaN loses to a number, and +0 is above -0. */
    public long maximum(long a, long b) {
        return Double.isNaN(real(a)) || (!Double.isNaN(real(b)) && Double.compare(real(b), real(a)) > 0) ? b : a;
    }

    long signedMinimum(long a, long b) {
        return Math.min(signed(a), signed(b));
    }

    long signedMaximum(long a, long b) {
        return Math.max(signed(a), signed(b));
    }

    long unsignedMinimum(long a, long b) {
        return below(a, b) ? a : b;
    }

    long unsignedMaximum(long a, long b) {
        return below(a, b) ? b : a;
    }

    boolean below(long a, long b) {
        return Long.compareUnsigned(a, b) < 0;
    }

    boolean carries(long a, long b) {
        return below(Bits.truncate(a + b, size), a);
    }

    long signedHighProduct(long a, long b) {
        return size == 64 ? Math.multiplyHigh(a, b) : signed(a) * signed(b) >> size;
    }

    long unsignedHighProduct(long a, long b) {
        return size == 64 ? Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a) : a * b >>> size;
    }

    /** The wrapped sum or difference, or the limit on {@code a}'s side if the sign bit of {@code overflow} is set. */
    long saturate(long wrapped, long overflow, long a) {
        if ((overflow & signBit()) == 0) {
            return wrapped;
        }
        return signed(a) < 0 ? signBit() : signBit() - 1;
    }

    long fromInteger(long value, boolean unsigned) {
        if (value >>> 53 == 0 || (!unsigned && value >> 53 == -1)) {
            return round((double) value);
        }
        BigDecimal exact = unsigned ? new BigDecimal(Long.toUnsignedString(value)) : BigDecimal.valueOf(value);
        return Floats.bits(exact, exact.doubleValue(), resultSize, rounding());
    }

    long toSigned(long a) {
        long limit = Bits.signBit(resultSize);
        return Math.max(-limit, Math.min(limit - 1, (long) real(a)));
    }

    long toUnsigned(long a) {
        double value = Math.max(real(a), 0);
        long whole = value < 0x1p63 ? (long) value : (long) (value - 0x1p63) | Long.MIN_VALUE;
        return Double.isNaN(value) ? 0 : unsignedMinimum(whole, Bits.mask(resultSize));
    }

    /** Whether truncating a float gives a number that the result can hold. */
    boolean fitsInteger(long a, boolean unsigned) {
        double whole = truncated(real(a));
        double limit = Math.scalb(1.0, unsigned ? resultSize : resultSize - 1);
        return whole < limit && whole >= (unsigned ? 0 : -limit);
    }

    long scale(long a, long exponent) {
        double value = real(a);
        int clamped = Math.max(-2200, Math.min(2200, (int) exponent));
        double nearest = Math.scalb(value, clamped);
        if (rounding() == Rounding.NEAREST_EVEN || !Double.isFinite(value)) {
            return flushed(round(nearest));
        }
        BigDecimal factor = new BigDecimal(clamped < 0 ? 0.5 : 2).pow(Math.abs(clamped));
        return Floats.bits(new BigDecimal(value).multiply(factor), nearest, resultSize, rounding());
    }

    /** The power of two that brings a float's magnitude into [0.5, 1). */
    int exponent(long a) {
        double value = real(a);
        if (value == 0 || !Double.isFinite(value)) {
            return 0;
        }
        return Math.abs(value) < 1 ? Math.getExponent(value * 0x1p64) - 63 : Math.getExponent(value) + 1;
    }

    /** Whether an offset and a count of bits, both 32-bit, stay inside the operand. */
    boolean isField(long offset, long count) {
        return offset + count <= size;
    }

    long field(long bits, long offset, long count, boolean signExtend) {
        int kept = (int) Math.min(count, size);
        if (kept == 0) {
            return 0;
        }
        return signExtend ? Bits.signed(signed(bits) >> offset, kept) : Bits.truncate(bits >>> offset, kept);
    }

    long insertField(long base, long insert, long offset, long count) {
        long mask = Bits.mask((int) Math.min(count, size)) << offset;
        return (base & ~mask) | (insert << offset & mask);
    }

    static double truncated(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    private Rounding rounding() {
        return modes.of(resultSize).rounding();
    }
}
