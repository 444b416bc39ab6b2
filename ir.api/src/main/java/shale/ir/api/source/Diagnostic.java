package shale.ir.api.source;

import java.util.List;
import java.util.Locale;

/**
 * One message about the input.
 *
 * @param length how many characters the message is about, from the location on
 * @param notes further places or facts that explain it
 */
public record Diagnostic(Severity severity, Location location, int length, String message, List<Diagnostic> notes) {
    /** Only an error fails a compile. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    public Diagnostic {
        notes = List.copyOf(notes);
    }

    public static Diagnostic error(Location location, String message) {
        return new Diagnostic(Severity.ERROR, location, 1, message, List.of());
    }

    public static Diagnostic warning(Location location, String message) {
        return new Diagnostic(Severity.WARNING, location, 1, message, List.of());
    }

    public static Diagnostic note(Location location, String message) {
        return new Diagnostic(Severity.NOTE, location, 1, message, List.of());
    }

    @Override
    public String toString() {
        return location + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }
}
