package shale.launcher;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.CompileThread;
import shale.ir.api.opcode.OpcodeTable;
import shale.launcher.command.Commands;
import shale.launcher.command.Jobs;
import shale.launcher.host.Host;
import shale.launcher.host.Installation;
import shale.launcher.host.PluginFolder;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Invocation;
import shale.launcher.io.UserPath;
import shale.launcher.server.Session;

/** Runs one command on a framework of its own, and ends the process. */
final class Standalone implements Session {

    private final Invocation invocation;
    private final FutureTask<Host> starting;

    private Standalone(Installation installation, Invocation invocation) {

        this.invocation = invocation;
        this.starting = new FutureTask<>(() -> Host.start(installation));
    }

    static void run(Installation installation, Invocation invocation) throws InterruptedException {
        Standalone session = new Standalone(installation, invocation);
        // The framework starts while the arguments are parsed.
        new CompileThread(session.starting).start();
        Runtime.getRuntime().addShutdownHook(new Thread(session::discard));
        AtomicInteger status = new AtomicInteger(ExitStatus.FAULT);
        Thread command = new CompileThread(() -> status.set(Commands.execute(session)));
        command.start();
        command.join();
        System.exit(status.get());
    }

    @Override
    public Invocation invocation() {
        return invocation;
    }

    @Override
    public Host host(@Nullable UserPath pluginFolder) {
        // This thread would only wait, so it loads the opcodes, which the coordinator is about to need.
        var unused = OpcodeTable.BUILT_IN;
        Host host = Jobs.await(starting);
        if (pluginFolder != null) {
            new PluginFolder(pluginFolder, host.plugins()).load();
        }
        return host;
    }

    private void discard() {
        try {
            starting.get().deleteStorage();
        } catch (ExecutionException e) {
            // A host that fails to start cleans up by itself, and the command has reported it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
