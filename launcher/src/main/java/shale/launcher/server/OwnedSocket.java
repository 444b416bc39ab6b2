package shale.launcher.server;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import shale.launcher.io.FileFailure;

/** A listening Unix domain socket that nobody but its owner can ever have opened, and no second server can take. */
final class OwnedSocket {
    private final Path path;
    private final FileChannel lock;
    private final ServerSocketChannel channel;

    private OwnedSocket(Path path, FileChannel lock, ServerSocketChannel channel) {
        this.path = path;
        this.lock = lock;
        this.channel = channel;
    }

    /** Listens on a path, in place of whatever a dead server left there. */
    static OwnedSocket bind(Path path) {
        try {
            // A socket is born with the process's umask, so it gets its permissions in a closed folder.
            Path workshop = path.resolveSibling(path.getFileName() + ".d");
            Files.createDirectories(workshop);
            Files.setPosixFilePermissions(workshop, PosixFilePermissions.fromString("rwx------"));
            FileChannel lock =
                    FileChannel.open(workshop.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (lock.tryLock() == null) {
                    throw new IOException("A server is already running there");
                }
                return new OwnedSocket(path, lock, listen(workshop.resolve("s"), path));
            } catch (IOException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new FileFailure("listen on", path.toString(), e);
        }
    }

    private static ServerSocketChannel listen(Path hidden, Path path) throws IOException {
        if (Files.isRegularFile(path) || Files.isDirectory(path)) {
            throw new IOException("It exists and is not a socket");
        }
        Files.deleteIfExists(hidden);
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            channel.bind(UnixDomainSocketAddress.of(hidden));
            Files.setPosixFilePermissions(hidden, PosixFilePermissions.fromString("rw-------"));
            Files.move(hidden, path, StandardCopyOption.ATOMIC_MOVE);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    Path path() {
        return path;
    }

    SocketChannel accept() throws IOException {
        return channel.accept();
    }

    /** Frees the path for the next server. */
    synchronized void unlink() {
        if (lock.isOpen()) {
            try (lock) {
                Files.deleteIfExists(path);
            } catch (IOException e) {
                throw new FileFailure("remove", path.toString(), e);
            }
        }
    }

    void close() {
        try (channel) {
            unlink();
        } catch (IOException e) {
            throw new FileFailure("close", path.toString(), e);
        }
    }
}
