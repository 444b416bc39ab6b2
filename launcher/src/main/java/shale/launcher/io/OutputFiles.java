package shale.launcher.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files beside their destinations and then renames them, so that a failure leaves the earlier ones whole. */
public final class OutputFiles implements AutoCloseable {
    private record Staged(UserPath file, Path temporary, Path destination) {}

    private final List<Staged> staged = new ArrayList<>();

    /**
     * Writes a file's content, which takes its place on {@link #commit}.
     *
     * @throws FileFailure if it cannot be written
     */
    public void add(UserPath file, byte[] content) {
        try {
            boolean exists = Files.exists(file.path());
            if (exists && !Files.isRegularFile(file.path())) {
                // A device or a pipe must not be replaced, and a folder gives its own error.
                Files.write(file.path(), content);
                return;
            }
            if (exists && !Files.isWritable(file.path())) {
                throw new AccessDeniedException(file.name());
            }
            Path destination = exists ? file.path().toRealPath() : file.path();
            Path temporary = destination.resolveSibling(
                    ".shale-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            staged.add(new Staged(file, temporary, destination));
            Files.write(temporary, content, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new FileFailure("write", file.name(), e);
        }
    }

    /** Puts every file in its place. */
    public void commit() {
        for (Staged next : staged) {
            try {
                Files.move(next.temporary(), next.destination(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new FileFailure("write", next.file().name(), e);
            }
        }
        staged.clear();
    }

    /** Deletes what was not committed. */
    @Override
    public void close() {
        staged.forEach(next -> next.temporary().toFile().delete());
    }
}
