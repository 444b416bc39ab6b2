package shale.launcher.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A path from the command line.
 *
 * @param name as the user wrote it, for messages
 * @param path absolute, for access
 */
public record UserPath(String name, Path path) {
    /** Far above any shader or buffer, and well within the heap. */
    private static final int MAX_BYTES = 128 << 20;

    /**
     * The file's content.
     *
     * @throws FileFailure if it cannot be read
     */
    public byte[] read() {
        try (InputStream input = Files.newInputStream(path)) {
            byte[] content = input.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new IOException("It is larger than " + (MAX_BYTES >> 20) + " MiB");
            }
            return content;
        } catch (IOException e) {
            throw new FileFailure("read", name, e);
        }
    }

    /** The file as UTF-8 text, without a byte order mark. */
    public String readText() {
        String text = new String(read(), StandardCharsets.UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /**
     * Replaces the file whole, or not at all.
     *
     * @throws FileFailure if it cannot be written
     */
    public void write(byte[] content) {
        try (OutputFiles files = new OutputFiles()) {
            files.add(this, content);
            files.commit();
        }
    }

    /** Whether both name one file, which need not exist yet. */
    public boolean isSameFile(UserPath other) {
        try {
            return Files.isSameFile(path, other.path);
        } catch (IOException e) {
            return path.normalize().equals(other.path.normalize());
        }
    }

    public boolean isFolder() {
        return Files.isDirectory(path);
    }

    public String fileName() {
        return String.valueOf(path.getFileName());
    }

    /** A path that starts from this folder. */
    public UserPath child(String relative) {
        return new UserPath(Path.of(name).resolve(relative).toString(), path.resolve(relative));
    }

    /** A path that starts from the folder of this file. */
    public UserPath sibling(String relative) {
        return new UserPath(Path.of(name).resolveSibling(relative).toString(), path.resolveSibling(relative));
    }

    /** The wanted files in this folder and those below it, in the order of their names. */
    public List<UserPath> files(Predicate<String> wanted) {
        try {
            Path root = path.toRealPath();
            try (Stream<Path> walk = Files.walk(root)) {
                return walk.filter(file -> wanted.test(String.valueOf(file.getFileName())) && Files.isRegularFile(file))
                        .sorted()
                        .map(file -> child(root.relativize(file).toString()))
                        .toList();
            }
        } catch (IOException e) {
            throw new FileFailure("read", name, e);
        } catch (UncheckedIOException e) {
            throw new FileFailure("read", name, Objects.requireNonNull(e.getCause()));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
