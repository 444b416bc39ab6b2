package shale.opt.algebraic.syntax;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;

/** Reads literals. Each allows only the sizes that can hold it. */
final class Literals {
    private Literals() {}

    static boolean isLiteral(String word) {
        return switch (word) {
            case "true", "false", "inf", "nan" -> true;
            default -> !Character.isLetter(word.charAt(0)) && word.charAt(0) != '_';
        };
    }

    /**
     * Reads a literal in a place that expects a type, or none. A decimal integer where a float belongs is that float.
     */
    static Term.Literal read(int id, String word, @Nullable BaseType place, Inference inference) {
        if (word.equals("true") || word.equals("false")) {
            inference.restrictSize(id, BaseType.BOOL.sizes());
            return new Term.Literal(id, false, word.equals("true") ? -1 : 0);
        }
        try {
            if (word.startsWith("0x") || word.startsWith("-0x")) {
                return integer(id, new BigInteger(word.replace("0x", ""), 16), inference);
            }
            boolean whole = word.indexOf('.') < 0 && word.indexOf('e') < 0 && word.indexOf('n') < 0;
            if (whole && place != BaseType.FLOAT) {
                return integer(id, new BigInteger(word), inference);
            }
            double value = Double.parseDouble(word.replace("inf", "Infinity").replace("nan", "NaN"));
            if (place != null && place != BaseType.FLOAT) {
                throw inference.error(id, "'" + word + "' is a float, but this place takes none");
            }
            return real(id, value, inference);
        } catch (NumberFormatException e) {
            throw inference.error(id, "'" + word + "' is not a number");
        }
    }

    private static Term.Literal integer(int id, BigInteger value, Inference inference) {
        int length = value.bitLength() + (value.signum() < 0 ? 1 : 0);
        if (length > Long.SIZE) {
            throw inference.error(id, value + " does not fit in 64 bits");
        }
        int sizes = value.bitLength() == 0 ? 1 : 0;
        for (int size = Long.SIZE; size >= Math.max(length, Byte.SIZE); size /= 2) {
            sizes |= size;
        }
        inference.restrictSize(id, sizes);
        return new Term.Literal(id, false, value.longValue());
    }

    private static Term.Literal real(int id, double value, Inference inference) {
        int sizes = 0;
        for (int size = 16; size <= 64; size *= 2) {
            double rounded = Floats.value(Floats.bits(value, size), size);
            if (Double.isFinite(rounded) == Double.isFinite(value) && (rounded == 0) == (value == 0)) {
                sizes |= size;
            }
        }
        inference.restrictSize(id, sizes);
        return new Term.Literal(id, true, Double.doubleToLongBits(value));
    }
}
