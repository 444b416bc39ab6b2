package shale.launcher.lsp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.slf4j.LoggerFactory;

/** Checks files in the background. A file's next check cancels its last, so stale diagnostics are never published. */
final class Checks {
    private final Project project;
    private final OpenFiles files;
    private final Executor workers;
    private final LanguageClient client;

    /** For each address, the flag that cancels its latest check. */
    private final Map<String, AtomicBoolean> latest = new HashMap<>();

    Checks(Project project, OpenFiles files, Executor workers, LanguageClient client) {
        this.project = project;
        this.files = files;
        this.workers = workers;
        this.client = client;
    }

    void changed(OpenFile file) {
        start(file);
        checkIncluders(file);
    }

    synchronized void closed(OpenFile file) {
        cancel(file);
        client.publishDiagnostics(new PublishDiagnosticsParams(file.uri(), List.of()));
        checkIncluders(file);
    }

    void checkAll() {
        files.all().forEach(this::start);
    }

    private void checkIncluders(OpenFile included) {
        files.all().stream().filter(file -> file.includes(included)).forEach(this::start);
    }

    private synchronized void start(OpenFile file) {
        cancel(file);
        AtomicBoolean cancelled = new AtomicBoolean();
        latest.put(file.uri(), cancelled);
        workers.execute(() -> check(file, cancelled));
    }

    private void cancel(OpenFile file) {
        AtomicBoolean cancelled = latest.remove(file.uri());
        if (cancelled != null) {
            cancelled.set(true);
        }
    }

    private void check(OpenFile file, AtomicBoolean cancelled) {
        if (cancelled.get()) {
            return;
        }
        try {
            Messages messages = new Messages(files);
            List<Diagnostic> diagnostics =
                    project.languageOf(file.path().name()).diagnose(files.document(file, cancelled::get)).stream()
                            .map(found -> messages.diagnostic(file, found))
                            .toList();
            publish(new PublishDiagnosticsParams(file.uri(), diagnostics, file.version()), cancelled);
        } catch (CancellationException e) {
            // The check that cancelled this one publishes in its place.
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Checks.class).debug("A check failed", e);
            client.logMessage(new MessageParams(MessageType.Error, "cannot check " + file.path() + ": " + e));
        }
    }

    private synchronized void publish(PublishDiagnosticsParams diagnostics, AtomicBoolean cancelled) {
        if (!cancelled.get()) {
            client.publishDiagnostics(diagnostics);
        }
    }
}
