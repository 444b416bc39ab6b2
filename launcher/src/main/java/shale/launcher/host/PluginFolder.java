package shale.launcher.host;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** Keeps the plug-ins of a compiler in step with the jars and rule files in one folder. */
public final class PluginFolder {
    /** How long the folder must be left alone before a change counts as written. */
    private static final long QUIET_MILLISECONDS = 50;

    private final UserPath folder;
    private final Plugins plugins;

    /** What each file looked like when it was last tried. */
    private Map<Path, String> seen = Map.of();

    /** The files whose last change was refused. They are tried again with the next, which may be what they lack. */
    private final Set<Path> refused = new TreeSet<>();

    public PluginFolder(UserPath folder, Plugins plugins) {
        this.folder = folder;
        this.plugins = plugins;
    }

    public UserPath path() {
        return folder;
    }

    /**
     * Installs all that the folder holds, as one change.
     *
     * @throws PluginRefusal if any of it is refused
     */
    public synchronized void load() {
        try {
            seen = scan();
        } catch (IOException e) {
            throw new FileFailure("read", folder.toString(), e);
        }
        apply(seen.keySet());
    }

    /** Whether every file in the folder is in use as it stands. */
    public synchronized boolean isInStep() {
        return refused.isEmpty();
    }

    /** Applies what has changed: all together if that works, or else one file at a time. Reports each outcome. */
    public synchronized void update(Consumer<String> report) {
        Map<Path, String> now;
        try {
            now = scan();
        } catch (IOException e) {
            now = Map.of();
        }
        if (now.equals(seen)) {
            return;
        }
        Set<Path> changed = new TreeSet<>(now.keySet());
        changed.addAll(seen.keySet());
        Map<Path, String> before = seen;
        seen = now;
        changed.removeIf(file -> Objects.equals(before.get(file), seen.get(file)));
        changed.addAll(refused);
        refused.clear();
        if (changed.size() == 1 || !attempt(changed, report, reason -> {})) {
            for (Path file : changed) {
                if (!attempt(Set.of(file), report, reason -> report.accept("refused " + file + ": " + reason))) {
                    refused.add(file);
                }
            }
        }
    }

    /** Follows the folder until the thread is interrupted. A half-written file is refused, and taken once it is whole. */
    public void watch(Consumer<String> report) {
        try (WatchService watcher = folder.path().getFileSystem().newWatchService()) {
            folder.path()
                    .register(
                            watcher,
                            StandardWatchEventKinds.ENTRY_CREATE,
                            StandardWatchEventKinds.ENTRY_MODIFY,
                            StandardWatchEventKinds.ENTRY_DELETE);
            while (true) {
                update(report);
                WatchKey key = watcher.take();
                while (key != null) {
                    key.pollEvents();
                    key.reset();
                    key = watcher.poll(QUIET_MILLISECONDS, TimeUnit.MILLISECONDS);
                }
            }
        } catch (IOException e) {
            report.accept("cannot watch " + folder + ": " + FileFailure.reason(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean attempt(Set<Path> files, Consumer<String> report, Consumer<String> refusal) {
        try {
            apply(files);
        } catch (PluginRefusal e) {
            refusal.accept(String.valueOf(e.getMessage()));
            return false;
        }
        files.forEach(file -> report.accept((seen.containsKey(file) ? "installed " : "removed ") + file));
        return true;
    }

    private void apply(Set<Path> files) {
        Set<String> superseded = new HashSet<>();
        for (Plugins.Plugin plugin : plugins.list()) {
            if (files.contains(plugin.file())) {
                superseded.add(plugin.name());
            }
        }
        var unused = plugins.change(files.stream().filter(seen::containsKey).toList(), superseded);
    }

    private Map<Path, String> scan() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path(), PluginFile::isPlugin)) {
            for (Path entry : entries) {
                try {
                    BasicFileAttributes file = Files.readAttributes(entry, BasicFileAttributes.class);
                    if (file.isRegularFile()
                            && !String.valueOf(entry.getFileName()).startsWith(".")) {
                        files.put(entry, file.fileKey() + " " + file.size() + " " + file.lastModifiedTime());
                    }
                } catch (NoSuchFileException e) {
                    // It was deleted since the listing, or is a dangling link.
                }
            }
        }
        return files;
    }
}
