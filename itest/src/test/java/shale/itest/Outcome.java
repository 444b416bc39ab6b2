package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;

/** What a {@code shale} command left behind. */
public record Outcome(int status, String output, String errors) {
    /** Runs a command on a terminal that records. */
    static Outcome of(Path directory, List<String> arguments, ToIntFunction<Invocation> command) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = command.applyAsInt(new Invocation(arguments, directory, new Terminal(output, errors, Set.of())));
        return new Outcome(status, output.toString(StandardCharsets.UTF_8), errors.toString(StandardCharsets.UTF_8));
    }

    /** The output of a command that must have succeeded. */
    public String succeeded() {
        assertEquals(0, status, errors + output);
        return output;
    }

    /** Asserts the status, and that standard error has each of the texts and no stack trace. */
    public Outcome failed(int expectedStatus, String... texts) {
        assertEquals(expectedStatus, status, errors);
        for (String text : texts) {
            assertTrue(errors.contains(text), () -> "no '" + text + "' in:\n" + errors);
        }
        assertFalse(errors.contains("\tat "), errors);
        return this;
    }
}
