package shale.opt.scalar;

import java.math.BigInteger;
import java.util.Map;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.SourceFiles;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;

/** Evaluates specialization expressions with the values that the user wrote. */
record SpecValues(SourceFiles sources, Map<Integer, String> given) {
    long bits(SpecExpression expression, long position) {
        return expression.evaluate(parameter -> {
            String text = given.get(parameter.id());
            return text == null ? parameter.defaultBits() : parse(parameter, text, position);
        });
    }

    /** Evaluates a size, which must be positive. */
    int count(SpecExpression expression, String what, long position) {
        long count = Bits.signed(bits(expression, position), expression.bitSize());
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw new CompileException(
                    sources.locate(position), "specialization makes " + what + " " + count + "; it must be positive");
        }
        return (int) count;
    }

    private long parse(SpecExpression.Parameter parameter, String text, long position) {
        int size = parameter.bitSize();
        try {
            long bits = switch (parameter.base()) {
                case BOOL -> bool(text);
                case INT, UINT -> integer(text, size, parameter.base() == BaseType.INT);
                case FLOAT -> Floats.bits(Double.parseDouble(text), size);
            };
            return Bits.truncate(bits, size);
        } catch (NumberFormatException e) {
            throw new CompileException(
                    sources.locate(position),
                    "specialization constant " + parameter.id() + " ('" + parameter.name() + "') must be "
                            + expectation(parameter) + ", not '" + text + "'");
        }
    }

    private static String expectation(SpecExpression.Parameter parameter) {
        return switch (parameter.base()) {
            case BOOL -> "true or false";
            case INT -> "a signed integer of " + parameter.bitSize() + " bits";
            case UINT -> "an unsigned integer of " + parameter.bitSize() + " bits";
            case FLOAT -> "a number";
        };
    }

    private static long bool(String text) {
        return switch (text) {
            case "true", "1" -> -1;
            case "false", "0" -> 0;
            default -> throw new NumberFormatException(text);
        };
    }

    /** A hexadecimal number gives the bits, so it may set the sign. */
    private static long integer(String text, int size, boolean signed) {
        boolean hexadecimal = text.startsWith("0x") || text.startsWith("0X");
        BigInteger value = hexadecimal ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
        boolean fits =
                signed && !hexadecimal ? value.bitLength() < size : value.signum() >= 0 && value.bitLength() <= size;
        if (!fits) {
            throw new NumberFormatException(text);
        }
        return value.longValue();
    }
}
