package shale.launcher.report;

import java.util.Arrays;
import java.util.Locale;

/** Builds markup. Everything that comes from a shader or a user goes in through {@link #text}. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Adds markup, with any numbers formatted into it. */
    Html markup(String format, int... numbers) {
        page.append(
                numbers.length == 0
                        ? format
                        : String.format(
                                Locale.ROOT,
                                format,
                                Arrays.stream(numbers).boxed().toArray()));
        return this;
    }

    Html text(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '<' -> page.append("&lt;");
                case '>' -> page.append("&gt;");
                case '&' -> page.append("&amp;");
                case '"' -> page.append("&quot;");
                default -> page.append(Character.isISOControl(character) && character != '\t' ? '?' : character);
            }
        }
        return this;
    }

    Html element(String name, String text) {
        return markup("<" + name + ">").text(text).markup("</" + name + ">");
    }

    /** Opens an element that lights up together with a source line, unless the line is 0. */
    Html linked(String opening, int line) {
        return markup(opening).markup(line == 0 ? ">" : " data-line=\"" + line + "\">");
    }

    /** One line of code. */
    Html line(String text, int sourceLine) {
        return linked("<div", sourceLine).text(text).markup("</div>\n");
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
