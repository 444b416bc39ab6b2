package shale.sim.gcn.alu;

import shale.isa.gcn.Opcode;

/**
 * The steps around a division by refinement. Operands are scaled so that no step overflows or loses bits as a denormal,
 * a flag says whether that changed the quotient, and the last step puts the special cases right.
 */
record Division(Precision precision) {
    static Division of(Opcode opcode) {
        return new Division(Precision.of(opcode.sourceType(0)));
    }

    /** The scaled value of {@code operand}, which is either the numerator or the denominator. */
    double scale(double operand, double denominator, double numerator) {
        if (numerator == 0 || denominator == 0) {
            return Double.NaN;
        }
        if (rescales(denominator, numerator)) {
            boolean tooLarge = isQuotientHuge(denominator, numerator);
            if (tooLarge || isTiny(1 / denominator)) {
                return operand == denominator ? Math.scalb(operand, tooLarge ? shift() : -shift()) : operand;
            }
            return operand == numerator ? Math.scalb(operand, shift()) : operand;
        }
        if (isTiny(1 / denominator)) {
            return Math.scalb(operand, -shift());
        }
        boolean small = isTiny(denominator) || isTiny(Math.scalb(numerator, precision == Precision.DOUBLE ? -53 : -23));
        return small ? Math.scalb(operand, shift()) : operand;
    }

    /** Whether only one of the two is scaled. */
    boolean rescales(double denominator, double numerator) {
        boolean tinyQuotient = !isTiny(denominator) && isTiny(numerator / denominator);
        return numerator != 0 && denominator != 0 && (isQuotientHuge(denominator, numerator) || tinyQuotient);
    }

    /** {@code a * b + c}, with the scaling undone before the one rounding. */
    double unscaledSum(double a, double b, double c) {
        int exponent = Math.abs(c) >= 1 ? shift() : -shift();
        if (precision == Precision.SINGLE || !Double.isFinite(a * b + c)) {
            return Math.scalb(Math.fma(a, b, c), exponent);
        }
        return FloatMath.exactlyScaled(FloatMath.exactFma(a, b, c), exponent).doubleValue();
    }

    double fixUp(double quotient, double denominator, double numerator) {
        double plain = numerator / denominator;
        boolean special =
                numerator == 0 || denominator == 0 || !Double.isFinite(numerator) || !Double.isFinite(denominator);
        boolean outOfRange = !Double.isFinite(quotient) || precision.round(plain, false) == 0;
        return special || outOfRange ? plain : Math.copySign(quotient, plain);
    }

    private boolean isQuotientHuge(double denominator, double numerator) {
        return Math.getExponent(numerator) - Math.getExponent(denominator)
                >= (precision == Precision.DOUBLE ? 768 : 96);
    }

    private boolean isTiny(double value) {
        return precision.flush(value) == 0;
    }

    private int shift() {
        return 2 * (precision == Precision.DOUBLE ? Long.SIZE : Integer.SIZE);
    }
}
