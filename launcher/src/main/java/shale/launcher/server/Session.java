package shale.launcher.server;

import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.UsageException;
import shale.launcher.host.Host;
import shale.launcher.io.Invocation;
import shale.launcher.io.UserPath;

/** Where a command runs: in the user's own process, or in a server on that process's behalf. */
public interface Session {
    /** Ends a command in a server before it has done anything, so that the client runs it by itself. */
    final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Invocation invocation();

    /**
     * The running framework, with the plug-ins of a folder if one is given. A command asks once, before any output.
     *
     * @throws Declined if a server has other plug-ins
     */
    Host host(@Nullable UserPath pluginFolder);

    default boolean isServed() {
        return false;
    }

    /** Whether nobody is waiting for the command any more. */
    default boolean cancelled() {
        return false;
    }

    /**
     * Stops the server once this command has ended.
     *
     * @throws UsageException if there is none
     */
    default void stopServer() {
        throw new UsageException("no server is running");
    }
}
