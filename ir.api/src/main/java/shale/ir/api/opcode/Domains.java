package shale.ir.api.opcode;

/** Where opcodes are defined, and how far the approximate ones may stray. */
final class Domains {
    private Domains() {}

    static boolean divisor(Arithmetic math, long a, long b, long c, long d) {
        return b != 0;
    }

    static boolean finite(Arithmetic math, long a, long b, long c, long d) {
        return Double.isFinite(math.real(a));
    }

    static boolean allNumbers(Arithmetic math, long a, long b, long c, long d) {
        return !Double.isNaN(math.real(a)) && !Double.isNaN(math.real(b)) && !Double.isNaN(math.real(c));
    }

    /** Hardware divides by multiplying with the reciprocal, which must neither overflow nor lose bits. */
    static boolean invertible(Arithmetic math, long divisor) {
        double magnitude = Math.abs(math.real(divisor));
        return !Floats.isDenormal(divisor, math.size())
                && !(Double.isFinite(magnitude) && magnitude > 1 / Floats.smallestNormal(math.size()));
    }

    static boolean power(Arithmetic math, long a, long b, long c, long d) {
        double base = math.real(a);
        double exponent = math.real(b);
        return Double.isFinite(base) && Double.isFinite(exponent) && (base > 0 || (a == 0 && exponent > 0));
    }

    static double powerError(Arithmetic math, double result, double base, double exponent) {
        double logarithm = base == 0 ? 0 : Math.abs(log2(base));
        return (3 + 12 * Math.abs(exponent) * Math.max(1, logarithm)) * math.ulp(result);
    }

    static double waveError(Arithmetic math, double result, double angle, double unused) {
        return (math.size() == 16 ? 0x1p-7 : 0x1p-11) * Math.max(1, Math.abs(angle) / Math.PI);
    }

    /** Exact for powers of two, which a quotient of natural logarithms is not. */
    static double log2(double value) {
        double estimate = StrictMath.log(value) / StrictMath.log(2);
        double whole = Math.rint(estimate);
        return Double.isFinite(whole) && Math.scalb(1.0, (int) whole) == value ? whole : estimate;
    }
}
