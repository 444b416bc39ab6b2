package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.FileFailure;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;
import shale.launcher.piglit.Outcome;
import shale.launcher.piglit.Outcome.Verdict;
import shale.launcher.piglit.TestCompiler;
import shale.launcher.piglit.TestFiles;
import shale.launcher.piglit.TestRunner;

/** Runs piglit's tests, and prints a line for each that does not pass. */
@Command(name = "test", description = "Run tests in piglit's formats: .shader_test files and shaders with a [config].")
final class TestCommand extends SimulatingCommand {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final long NANOSECONDS_BETWEEN_UPDATES = 100_000_000;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH|@LIST",
            description = "Tests, folders of them, or files that list them, one a line.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description =
                    "Where the paths in a list start. By default: here, beside the list, or in an installed piglit.")
    @Nullable
    UserPath root;

    private final int[] counts = new int[Verdict.values().length];
    private long lastUpdate = System.nanoTime();

    @Override
    int run() {
        TestRunner runner = new TestRunner(new TestCompiler(compiler(), this::draft), machine());
        List<UserPath> tests = new TestFiles(this::path, root).find(arguments);
        Jobs.run(tests, jobs(), test -> runner.run(test.path().toString(), test.read()), (test, outcome) -> {
            record(test, orFailure(outcome));
            showProgress(tests.size());
        });
        status("");
        terminal().println(summary());
        return count(Verdict.FAILED) == 0 ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private static Outcome orFailure(Supplier<Outcome> outcome) {
        try {
            return outcome.get();
        } catch (FileFailure e) {
            return new Outcome(Verdict.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private void record(UserPath test, Outcome outcome) {
        counts[outcome.verdict().ordinal()]++;
        if (outcome.verdict() != Verdict.PASSED) {
            status("");
            String label = outcome.verdict() == Verdict.FAILED ? "FAIL " : "SKIP ";
            terminal().println(label + test.name() + ": " + outcome.reason());
        }
    }

    private void showProgress(int total) {
        if (System.nanoTime() - lastUpdate > NANOSECONDS_BETWEEN_UPDATES) {
            lastUpdate = System.nanoTime();
            int done = count(Verdict.PASSED) + count(Verdict.FAILED) + count(Verdict.SKIPPED);
            status("[" + done + "/" + total + "] " + summary());
        }
    }

    /** Replaces the line that shows progress, which only a terminal has. */
    private void status(String text) {
        if (terminal().has(Terminal.Trait.ERRORS_ARE_TERMINAL)) {
            terminal().printError(ERASE_LINE + text);
        }
    }

    private String summary() {
        return count(Verdict.PASSED) + " passed, " + count(Verdict.FAILED) + " failed, " + count(Verdict.SKIPPED)
                + " skipped";
    }

    private int count(Verdict verdict) {
        return counts[verdict.ordinal()];
    }
}
