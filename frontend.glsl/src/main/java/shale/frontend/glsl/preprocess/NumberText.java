package shale.frontend.glsl.preprocess;

import java.util.Locale;
import java.util.OptionalLong;

/**
 * A number token taken apart.
 *
 * @param digits everything between a {@code 0x} and the suffix
 * @param suffix in lower case
 */
public record NumberText(String digits, int radix, boolean isFloat, String suffix) {
    public static NumberText of(String text) {
        boolean hexadecimal = text.startsWith("0x") || text.startsWith("0X");
        int start = hexadecimal ? 2 : 0;
        int end = skipDigits(text, start, hexadecimal ? 16 : 10);
        int integerEnd = end;
        if (!hexadecimal) {
            end = skipExponent(text, text.startsWith(".", end) ? skipDigits(text, end + 1, 10) : end);
        }
        boolean isFloat = end != integerEnd;
        int radix = !isFloat && end > 1 && text.charAt(0) == '0' ? 8 : 10;
        String suffix = text.substring(end).toLowerCase(Locale.ROOT);
        return new NumberText(text.substring(start, end), hexadecimal ? 16 : radix, isFloat, suffix);
    }

    private static int skipDigits(String text, int start, int radix) {
        int at = start;
        while (at < text.length() && Character.digit(text.charAt(at), radix) >= 0) {
            at++;
        }
        return at;
    }

    private static int skipExponent(String text, int start) {
        if (!text.startsWith("e", start) && !text.startsWith("E", start)) {
            return start;
        }
        int digits = start + (text.startsWith("+", start + 1) || text.startsWith("-", start + 1) ? 2 : 1);
        int end = skipDigits(text, digits, 10);
        return end > digits ? end : start;
    }

    /** The value of an integer, unless its digits do not suit its radix or it needs more than 64 bits. */
    public OptionalLong integerValue() {
        try {
            return OptionalLong.of(Long.parseUnsignedLong(digits, radix));
        } catch (NumberFormatException malformed) {
            return OptionalLong.empty();
        }
    }
}
