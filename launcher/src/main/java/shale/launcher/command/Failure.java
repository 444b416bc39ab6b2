package shale.launcher.command;

import java.util.concurrent.CancellationException;
import org.slf4j.LoggerFactory;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.source.CompileException;
import shale.launcher.host.PluginRefusal;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.FileFailure;

/** What the user is told about an exception, and the exit status that it calls for. */
record Failure(int status, String message) {
    static Failure of(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof UsageException) {
            return new Failure(ExitStatus.USAGE, message);
        }
        if (thrown instanceof FileFailure || thrown instanceof CompileException) {
            return new Failure(ExitStatus.FAILED, message);
        }
        LoggerFactory.getLogger(Failure.class).debug("A command failed", thrown);
        if (thrown instanceof PluginRefusal) {
            return new Failure(ExitStatus.FAULT, "a plug-in is refused: " + message);
        }
        boolean explained = thrown instanceof CompilerFault || thrown instanceof CancellationException;
        return new Failure(ExitStatus.FAULT, explained ? message : thrown + " (SHALE_LOG=debug shows where)");
    }
}
