package shale.launcher.lsp;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import shale.ir.api.editor.Document;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;
import shale.launcher.io.FileIncludes;
import shale.launcher.io.UserPath;

/** The texts that the editor holds, which take the place of the files on disk. */
final class OpenFiles {
    private final Project project;
    private final Map<String, OpenFile> byUri = new ConcurrentHashMap<>();

    OpenFiles(Project project) {
        this.project = project;
    }

    OpenFile put(String uri, int version, String text) {
        OpenFile file = OpenFile.of(uri, version, text, project.invocation());
        byUri.put(uri, file);
        return file;
    }

    Optional<OpenFile> get(String uri) {
        return Optional.ofNullable(byUri.get(uri));
    }

    Optional<OpenFile> remove(String uri) {
        return Optional.ofNullable(byUri.remove(uri));
    }

    List<OpenFile> all() {
        return List.copyOf(byUri.values());
    }

    /** The address of a file that a location names, unless it is no file, as the macros of the command line are not. */
    Optional<String> uriOf(String name) {
        UserPath file = project.invocation().path(name);
        return find(file)
                .map(OpenFile::uri)
                .or(() -> Optional.of(file.path().normalize())
                        .filter(Files::exists)
                        .map(path -> path.toUri().toString()));
    }

    private Optional<OpenFile> find(UserPath file) {
        return byUri.values().stream()
                .filter(open -> open.path().isSameFile(file))
                .findFirst();
    }

    Document document(OpenFile file, BooleanSupplier cancelled) {
        return new Document(
                file.path().name(),
                file.text(),
                project.defaultStage(),
                project.environment(),
                project.defines(),
                includes(file),
                cancelled);
    }

    private IncludeResolver includes(OpenFile root) {
        FileIncludes onDisk = new FileIncludes(
                project.invocation(),
                project.includeFolders(),
                List.of(Source.of(root.path().name(), root.text())));
        return (name, includer, angled) -> onDisk.resolve(name, includer, angled)
                .map(saved -> {
                    UserPath file = project.invocation().path(saved.name());
                    root.included().add(file);
                    return find(file)
                            .map(open -> Source.of(saved.name(), open.text()))
                            .orElse(saved);
                });
    }
}
