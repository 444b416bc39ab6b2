package shale.launcher.io;

import java.util.function.Supplier;

/** One line on standard error that is rewritten as a long command goes on. Only a terminal shows it. */
public final class Progress {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final long NANOSECONDS_BETWEEN_UPDATES = 100_000_000;

    private final Terminal terminal;
    private long lastUpdate = System.nanoTime();
    private boolean shown;

    public Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Replaces the line, unless that was done only a moment ago. */
    public synchronized void show(Supplier<String> text) {
        if (terminal.has(Terminal.Trait.ERRORS_ARE_TERMINAL)
                && System.nanoTime() - lastUpdate > NANOSECONDS_BETWEEN_UPDATES) {
            lastUpdate = System.nanoTime();
            shown = true;
            terminal.printError(ERASE_LINE + text.get());
        }
    }

    /** Clears the line, to make way for other output. */
    public synchronized void erase() {
        if (shown) {
            shown = false;
            terminal.printError(ERASE_LINE);
        }
    }
}
