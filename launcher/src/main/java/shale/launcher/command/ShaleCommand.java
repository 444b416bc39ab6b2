package shale.launcher.command;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.launcher.host.Host;
import shale.launcher.io.DiagnosticFormat;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;
import shale.launcher.server.Session;

/** What every command has: the user's terminal and folder, and the running framework. */
abstract class ShaleCommand {
    @Option(names = "--plugins", paramLabel = "DIR", description = "Load the bundles and .rules files in a folder.")
    @Nullable
    UserPath pluginFolder;

    @Option(
            names = "--diagnostics",
            paramLabel = "text|colour|json",
            description = "How to show errors and warnings. By default they have colour on a terminal.")
    @Nullable
    DiagnosticFormat diagnosticFormat;

    private @Nullable Session session;
    private @Nullable Host host;

    /** Does the work, and returns the exit status. An exception that leaves it is reported. */
    abstract int run();

    int execute(Session current) {
        session = current;
        host = connect(current);
        try {
            return run();
        } catch (CompileException e) {
            report(e.diagnostics());
            return ExitStatus.FAILED;
        }
    }

    /** Gets the framework that the command works on. */
    Host connect(Session current) {
        return current.host(pluginFolder);
    }

    final Session session() {
        return Objects.requireNonNull(session);
    }

    final Host host() {
        return Objects.requireNonNull(host);
    }

    final Compiler compiler() {
        return host().compiler();
    }

    final Terminal terminal() {
        return session().invocation().terminal();
    }

    /** A path that the user wrote somewhere other than in an argument of its own. */
    final UserPath path(String written) {
        return session().invocation().path(written);
    }

    /** Shows diagnostics on standard error. */
    final void report(List<Diagnostic> diagnostics) {
        boolean colour = terminal().has(Terminal.Trait.ERRORS_ARE_TERMINAL)
                && !terminal().has(Terminal.Trait.NO_COLOUR);
        for (Diagnostic diagnostic : diagnostics) {
            DiagnosticFormat format = Objects.requireNonNullElse(
                    diagnosticFormat, colour ? DiagnosticFormat.COLOUR : DiagnosticFormat.TEXT);
            terminal().printError(format.format(diagnostic));
        }
    }

    /** Shows why one piece of work failed, for a command that goes on with the next, and returns its exit status. */
    final int report(RuntimeException thrown) {
        Failure failure = Failure.of(thrown);
        if (thrown instanceof CompileException wrong) {
            report(wrong.diagnostics());
        } else if (failure.status() == ExitStatus.USAGE || thrown instanceof CancellationException) {
            throw thrown;
        } else {
            terminal().message("error: " + failure.message());
        }
        return failure.status();
    }
}
