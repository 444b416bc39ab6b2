package shale.launcher.io;

import java.nio.file.Path;
import java.util.List;

/**
 * One run of the {@code shale} program.
 *
 * @param directory the absolute folder that relative paths start from
 */
public record Invocation(List<String> arguments, Path directory, Terminal terminal) {
    /** A path as the user wrote it. */
    public UserPath path(String written) {
        return new UserPath(written, directory.resolve(written));
    }
}
