package shale.launcher.command;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shale.ir.api.compiler.UsageException;
import shale.launcher.host.Host;
import shale.launcher.host.PluginFolder;
import shale.launcher.io.ExitStatus;
import shale.launcher.server.Server;
import shale.launcher.server.Session;

/** Keeps a warm compiler for other commands. */
@Command(name = "serve", description = "Run a server that other commands go through, and follow its --plugins folder.")
final class ServeCommand extends ConfiguredCommand {
    @Option(names = "--stop", description = "Stop the running server.")
    boolean stop;

    @Override
    int execute(Session session) {
        if (stop) {
            session.stopServer();
            return ExitStatus.DONE;
        }
        if (session.isServed()) {
            throw new UsageException("a server is already running; 'shale serve --stop' stops it");
        }
        return super.execute(session);
    }

    /** The server loads its folder by itself, to follow it afterwards. */
    @Override
    Host connect(Session session) {
        return session.host(null);
    }

    @Override
    int run() {
        host().startManagement();
        PluginFolder folder = pluginFolder == null ? null : new PluginFolder(pluginFolder, host().plugins());
        if (folder != null) {
            folder.load();
        }
        // The settings file of the folder that the server happens to start in is not for its clients.
        compiler().configure(settingsOver(settingsFile));
        Path socket = Server.defaultSocket(host().installation());
        try (Server server = new Server(socket, host(), folder, terminal()::message)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            terminal().message("serving on " + socket);
            server.serve(Commands::execute);
        }
        return ExitStatus.DONE;
    }
}
