package shale.launcher.lsp;

import java.net.URI;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shale.launcher.io.Invocation;
import shale.launcher.io.UserPath;

/**
 * One version of a file in the editor.
 *
 * @param included the files that this version has been seen to include
 */
record OpenFile(String uri, UserPath path, int version, String text, Set<UserPath> included) {
    /** A text that has never been saved counts as a file of the working folder. */
    static OpenFile of(String uri, int version, String text, Invocation invocation) {
        URI parsed = URI.create(uri);
        String name = "file".equals(parsed.getScheme())
                ? Path.of(URI.create(parsed.toASCIIString())).toString()
                : parsed.getSchemeSpecificPart();
        return new OpenFile(uri, invocation.path(name), version, text, ConcurrentHashMap.newKeySet());
    }

    boolean includes(OpenFile other) {
        return included.stream().anyMatch(other.path::isSameFile);
    }
}
