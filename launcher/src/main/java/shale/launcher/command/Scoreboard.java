package shale.launcher.command;

import java.util.Arrays;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Progress;
import shale.launcher.io.Terminal;
import shale.launcher.piglit.Outcome;
import shale.launcher.piglit.Outcome.Verdict;

/** Counts the outcomes of tests, prints a line for each that does not pass, and shows progress on a terminal. */
final class Scoreboard {
    private final Terminal terminal;
    private final Progress progress;
    private final int[] counts = new int[Verdict.values().length];

    Scoreboard(Terminal terminal) {
        this.terminal = terminal;
        this.progress = new Progress(terminal);
    }

    void record(String test, Outcome outcome, int total) {
        counts[outcome.verdict().ordinal()]++;
        if (outcome.verdict() != Verdict.PASSED) {
            progress.erase();
            String label = outcome.verdict() == Verdict.FAILED ? "FAIL " : "SKIP ";
            terminal.println(label + test + ": " + outcome.reason());
        }
        progress.show(() -> "[" + Arrays.stream(counts).sum() + "/" + total + "] " + summary());
    }

    /** Prints the totals, and returns the exit status. */
    int finish() {
        progress.erase();
        terminal.println(summary());
        return count(Verdict.FAILED) == 0 ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private String summary() {
        return count(Verdict.PASSED) + " passed, " + count(Verdict.FAILED) + " failed, " + count(Verdict.SKIPPED)
                + " skipped";
    }

    private int count(Verdict verdict) {
        return counts[verdict.ordinal()];
    }
}
