package shale.lower.alu;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.IMUL_HIGH;
import static shale.ir.api.opcode.Op.INEG;
import static shale.ir.api.opcode.Op.ISHR;
import static shale.ir.api.opcode.Op.UADD_SAT;
import static shale.ir.api.opcode.Op.UGE;
import static shale.ir.api.opcode.Op.UMUL_HIGH;
import static shale.ir.api.opcode.Op.USHR;

import java.math.BigInteger;
import shale.ir.api.Constant;
import shale.ir.api.Value;
import shale.ir.core.analysis.Ranges;

/** Divides by a constant {@code d} as {@code a * m >> p}, where {@code m} is {@code 2^p / d} rounded up. */
record ConstantDivision(Code code) {
    /** A multiplier, and the power of two that it is scaled by. */
    private record Scaled(BigInteger multiplier, int power) {
        /** The least power from a given one at which the multiplier's excess cannot carry a dividend over. */
        static Scaled of(BigInteger divisor, BigInteger greatestDividend, int leastPower) {
            for (int power = leastPower; ; power++) {
                BigInteger scale = BigInteger.ONE.shiftLeft(power);
                BigInteger multiplier = scale.divide(divisor).add(BigInteger.ONE);
                BigInteger excess = multiplier.multiply(divisor).subtract(scale);
                if (excess.multiply(greatestDividend).compareTo(scale) < 0) {
                    return new Scaled(multiplier, power);
                }
            }
        }
    }

    Value quotient(Value a, Constant divisor, boolean signed) {
        if (divisor.bits() == 0) {
            return divisor;
        }
        if (!signed) {
            return unsigned(a, asUnsigned(divisor.bits()), asUnsigned(Ranges.unsignedMax(a)));
        }
        Value quotient = signed(a, BigInteger.valueOf(divisor.signed(0)).abs());
        return divisor.signed(0) < 0 ? code.op(INEG, quotient) : quotient;
    }

    private Value unsigned(Value a, BigInteger divisor, BigInteger greatest) {
        int size = a.bitSize();
        int twos = divisor.getLowestSetBit();
        if (divisor.bitCount() == 1) {
            return code.with(USHR, a, twos);
        }
        if (greatest.compareTo(divisor.shiftLeft(1)) < 0) {
            return code.op(B2I, size, code.with(UGE, a, divisor.longValue()));
        }
        Scaled small = Scaled.of(divisor, greatest, 0);
        if (small.multiplier().multiply(greatest).bitLength() <= size) {
            return code.with(USHR, code.with(IMUL, a, small.multiplier().longValue()), small.power());
        }
        Scaled high = Scaled.of(divisor, greatest, size);
        if (high.multiplier().bitLength() <= size) {
            return code.with(USHR, code.with(UMUL_HIGH, a, high.multiplier().longValue()), high.power() - size);
        }
        if (twos > 0) {
            return unsigned(code.with(USHR, a, twos), divisor.shiftRight(twos), greatest.shiftRight(twos));
        }
        // Where rounding up needs a bit too many, rounding down works on the next dividend.
        int shift = divisor.bitLength() - 1;
        long multiplier = BigInteger.ONE.shiftLeft(size + shift).divide(divisor).longValue();
        return code.with(USHR, code.with(UMUL_HIGH, code.with(UADD_SAT, a, 1), multiplier), shift);
    }

    private Value signed(Value a, BigInteger divisor) {
        int size = a.bitSize();
        if (divisor.bitCount() == 1) {
            int shift = divisor.getLowestSetBit();
            return shift == 0
                    ? a
                    : code.with(ISHR, code.op(IADD, a, code.with(USHR, code.signMask(a), size - shift)), shift);
        }
        Scaled scaled = Scaled.of(divisor, BigInteger.ONE.shiftLeft(size - 1), size);
        Value product = code.with(IMUL_HIGH, a, scaled.multiplier().longValue());
        if (scaled.multiplier().bitLength() == size) {
            // The multiplier was read as negative, 2^size too little.
            product = code.op(IADD, product, a);
        }
        return code.op(IADD, code.with(ISHR, product, scaled.power() - size), code.with(USHR, a, size - 1L));
    }

    private static BigInteger asUnsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }
}
