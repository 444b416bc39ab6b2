package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.UsageException;
import shale.launcher.io.UserPath;
import shale.launcher.piglit.Outcome;
import shale.launcher.piglit.Outcome.Verdict;
import shale.launcher.piglit.TestCompiler;
import shale.launcher.piglit.TestFiles;
import shale.launcher.piglit.TestRunner;

/** Runs piglit's tests, and prints a line for each that does not pass. */
@Command(name = "test", description = "Run tests in piglit's formats: .shader_test files and shaders with a [config].")
final class TestCommand extends SimulatingCommand {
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

    @Override
    int run() {
        TestRunner runner = new TestRunner(new TestCompiler(compiler(), this::draft), machine());
        List<UserPath> tests = new TestFiles(this::path, root).find(arguments);
        Scoreboard scores = new Scoreboard(terminal());
        Jobs.run(
                tests,
                jobs(),
                test -> runner.run(test.path().toString(), test.read()),
                (test, outcome) -> scores.record(test.name(), orFailure(outcome), tests.size()));
        return scores.finish();
    }

    /** A file that cannot be read, or a fault in the compiler or a simulator, fails only its own test. */
    private static Outcome orFailure(Supplier<Outcome> outcome) {
        try {
            return outcome.get();
        } catch (CancellationException | UsageException e) {
            throw e;
        } catch (RuntimeException e) {
            return new Outcome(
                    Verdict.FAILED, Failure.of(e).message().lines().findFirst().orElse(""));
        }
    }
}
