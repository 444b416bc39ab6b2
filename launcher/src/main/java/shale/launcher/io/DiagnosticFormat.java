package shale.launcher.io;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import shale.ir.api.source.Diagnostic;

/** The ways to show a diagnostic. */
public enum DiagnosticFormat {
    /** The message, then the source line with a caret under the place. */
    TEXT,
    /** The same, with the escape sequences of a terminal. */
    COLOUR,
    /** One object on one line. */
    JSON;

    /** The most characters of a source line that are shown on each side of the caret. */
    private static final int CONTEXT = 100;

    private static final String ELLIPSIS = "...";

    /** The diagnostic and its notes, ending with a newline. */
    public String format(Diagnostic diagnostic) {
        if (this == JSON) {
            return Json.line(fields(diagnostic)) + "\n";
        }
        StringBuilder text = new StringBuilder()
                .append(paint("1", printable(diagnostic.location() + ":")))
                .append(' ')
                .append(paint(colour(diagnostic.severity()), severity(diagnostic) + ":"))
                .append(' ')
                .append(printable(diagnostic.message()))
                .append('\n');
        if (!diagnostic.location().sourceLine().isEmpty()) {
            quote(diagnostic, text);
        }
        diagnostic.notes().forEach(note -> text.append(format(note)));
        return text.toString();
    }

    private void quote(Diagnostic diagnostic, StringBuilder text) {
        String line = diagnostic.location().sourceLine();
        int caret = Math.max(0, Math.min(diagnostic.location().column() - 1, line.length()));
        int start = Math.max(0, caret - CONTEXT);
        int end = Math.min(line.length(), caret + CONTEXT);
        String before = (start > 0 ? ELLIPSIS : "") + line.substring(start, caret);
        text.append(printable(before + line.substring(caret, end)))
                .append(end < line.length() ? ELLIPSIS : "")
                .append('\n');
        before.codePoints().forEach(character -> text.append(character == '\t' ? '\t' : ' '));
        int underlined = Math.max(0, Math.min(diagnostic.length(), end - caret) - 1);
        text.append(paint("1;32", "^" + "~".repeat(underlined))).append('\n');
    }

    /** Keeps the control characters of a source from acting on the terminal. */
    private static String printable(String text) {
        StringBuilder clean = new StringBuilder();
        text.codePoints()
                .forEach(character -> clean.appendCodePoint(
                        Character.isISOControl(character) && character != '\t' && character != '\n' ? '?' : character));
        return clean.toString();
    }

    private String paint(String style, String text) {
        return this == COLOUR ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }

    private static String colour(Diagnostic.Severity severity) {
        return switch (severity) {
            case ERROR -> "1;31";
            case WARNING -> "1;35";
            case NOTE -> "1;36";
        };
    }

    private static String severity(Diagnostic diagnostic) {
        return diagnostic.severity().name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, Object> fields(Diagnostic diagnostic) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("file", diagnostic.location().file());
        fields.put("line", diagnostic.location().line());
        fields.put("column", diagnostic.location().column());
        fields.put("length", diagnostic.length());
        fields.put("severity", severity(diagnostic));
        fields.put("message", diagnostic.message());
        fields.put(
                "notes",
                diagnostic.notes().stream().map(DiagnosticFormat::fields).toList());
        return fields;
    }
}
