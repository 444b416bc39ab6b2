package shale.launcher.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;

/** Finds included files beside their includer and then on the include path, for one compile, and remembers them. */
public final class FileIncludes implements IncludeResolver {
    private final Invocation invocation;
    private final List<UserPath> folders;
    private final List<Source> roots;

    /** The name that each file was first reached by, under its real path. */
    private final Map<Path, String> names = new LinkedHashMap<>();

    /** Takes the sources that the compile starts from, which keep their names if they are included. */
    public FileIncludes(Invocation invocation, List<UserPath> folders, List<Source> roots) {
        this.invocation = invocation;
        this.folders = folders;
        this.roots = roots;
    }

    @Override
    public Optional<Source> resolve(String name, String includer, boolean angled) throws IOException {
        List<UserPath> candidates = new ArrayList<>();
        try {
            if (!angled) {
                candidates.add(invocation.path(includer).sibling(name));
            }
            folders.forEach(folder -> candidates.add(folder.child(name)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
        for (UserPath candidate : candidates) {
            if (Files.isRegularFile(candidate.path())) {
                try {
                    return Optional.of(new Source(nameOf(candidate), candidate.read(), null));
                } catch (FileFailure e) {
                    throw new IOException(e.getMessage(), e);
                }
            }
        }
        return Optional.empty();
    }

    private String nameOf(UserPath file) throws IOException {
        Path real = file.path().toRealPath();
        for (Source root : roots) {
            Path path = invocation.path(root.name()).path();
            if (Files.exists(path) && Files.isSameFile(path, real)) {
                return root.name();
            }
        }
        return names.computeIfAbsent(real, first -> file.name());
    }

    /** The files that were included, in that order. */
    public List<String> included() {
        return List.copyOf(names.values());
    }
}
