package shale.launcher.server;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.CompileThread;
import shale.launcher.host.Host;
import shale.launcher.host.Installation;
import shale.launcher.host.PluginFolder;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** Runs the commands of clients on one warm host, on a socket that only its owner can open. */
public final class Server implements AutoCloseable {

    private final long fingerprint;
    private final Host host;
    private final @Nullable PluginFolder folder;
    private final Consumer<String> log;
    private final OwnedSocket socket;
    private final ExecutorService threads = Executors.newCachedThreadPool(CompileThread::new);

    /**
     * Starts to listen.
     *
     * @param folder the loaded folder of plug-ins to follow, if there is one
     * @throws FileFailure if the socket cannot be made, or another server has it
     */
    public Server(Path socket, Host host, @Nullable PluginFolder folder, Consumer<String> log) {
        this.fingerprint = host.installation().fingerprint();
        this.host = host;
        this.folder = folder;
        this.log = log;
        this.socket = OwnedSocket.bind(socket);
    }

    /** Where clients of an installation look for its server. */
    public static Path defaultSocket(Installation installation) {
        return Protocol.socket(installation);
    }

    /** Serves until it is closed. */
    public void serve(ToIntFunction<Session> commands) {
        try {
            PluginFolder watched = folder;
            if (watched != null) {
                threads.execute(() -> watched.watch(log));
            }
            while (true) {
                threads.execute(new Connection(this, socket.accept(), commands));
            }
        } catch (ClosedChannelException | RejectedExecutionException e) {
            log.accept("stopped");
        } catch (IOException e) {
            throw new FileFailure("listen on", socket.path().toString(), e);
        }
    }

    /** Takes the socket away from new clients, while the commands of earlier ones go on. */
    void stopListening() {
        socket.unlink();
    }

    boolean isBuild(long clientFingerprint) {
        return clientFingerprint == fingerprint;
    }

    void inBackground(Runnable work) {
        threads.execute(work);
    }

    /** The host with its plug-ins up to date, unless the command names other plug-ins, or some that are refused. */
    Optional<Host> hostFor(@Nullable UserPath pluginFolder) {
        if (folder != null) {
            folder.update(log);
        }
        boolean suits =
                pluginFolder == null || folder != null && pluginFolder.isSameFile(folder.path()) && folder.isInStep();
        return suits ? Optional.of(host) : Optional.empty();
    }

    /** Gives up the socket, and cancels the commands that are running. */
    @Override
    public void close() {
        socket.close();
        threads.shutdownNow();
    }
}
