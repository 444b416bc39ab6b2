package shale.launcher.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/** Where results and messages go. Each call is written whole, from whichever thread. */
public final class Terminal {
    /** What the user's process knows about its two streams. */
    public enum Trait {
        OUTPUT_IS_TERMINAL,
        ERRORS_ARE_TERMINAL,
        /** The user has set {@code NO_COLOR}. */
        NO_COLOUR
    }

    private final OutputStream output;
    private final OutputStream errors;
    private final Set<Trait> traits;

    public Terminal(OutputStream output, OutputStream errors, Set<Trait> traits) {
        this.output = output;
        this.errors = errors;
        this.traits = traits;
    }

    /** Java cannot tell which stream is a terminal, so the start script lists their descriptors in a property. */
    public static Terminal ofThisProcess() {
        String terminals = System.getProperty("shale.terminals", "");
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (terminals.contains("1")) {
            traits.add(Trait.OUTPUT_IS_TERMINAL);
        }
        if (terminals.contains("2")) {
            traits.add(Trait.ERRORS_ARE_TERMINAL);
        }
        if (!Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()) {
            traits.add(Trait.NO_COLOUR);
        }
        return new Terminal(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), traits);
    }

    public Set<Trait> traits() {
        return traits;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /**
     * Writes a result to standard output.
     *
     * @throws FileFailure if that is closed or full
     */
    public synchronized void write(byte[] bytes) {
        try {
            output.write(bytes);
        } catch (IOException e) {
            throw new FileFailure("write to", "standard output", e);
        }
    }

    public void print(String text) {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    public void println(String line) {
        print(line + "\n");
    }

    /** Writes to standard error. */
    public synchronized void writeError(byte[] bytes) {
        try {
            errors.write(bytes);
        } catch (IOException e) {
            // There is nowhere left to report this, and the exit status still tells the outcome.
        }
    }

    public void printError(String text) {
        writeError(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes a line from the program itself to standard error. */
    public void message(String line) {
        printError("shale: " + line + "\n");
    }
}
