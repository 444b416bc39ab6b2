package shale.launcher.lsp;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.CompletableFutures;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import shale.ir.api.editor.Cursor;
import shale.ir.api.editor.Document;
import shale.ir.api.editor.LanguageService;

/** Takes the editor's messages about files, in their order, and leaves the work to other threads. */
final class Documents implements TextDocumentService, WorkspaceService {
    private interface Question<T> {
        Optional<T> ask(LanguageService language, Document document, Cursor cursor);
    }

    private final Project project;
    private final Executor workers;
    private final OpenFiles files;
    private @Nullable Checks checks;
    private volatile boolean markdown;

    Documents(Project project, Executor workers) {
        this.project = project;
        this.workers = workers;
        files = new OpenFiles(project);
    }

    void connect(LanguageClient client) {
        checks = new Checks(project, files, workers, client);
    }

    void useMarkdown(boolean understood) {
        markdown = understood;
    }

    private Checks checks() {
        return Objects.requireNonNull(checks);
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams opened) {
        TextDocumentItem item = opened.getTextDocument();
        checks().changed(files.put(item.getUri(), item.getVersion(), item.getText()));
    }

    /** Each change holds the whole text, which is the kind that the server asks for. */
    @Override
    public void didChange(DidChangeTextDocumentParams edit) {
        VersionedTextDocumentIdentifier file = edit.getTextDocument();
        for (TextDocumentContentChangeEvent change : edit.getContentChanges()) {
            checks().changed(files.put(file.getUri(), file.getVersion(), change.getText()));
        }
    }

    @Override
    public void didClose(DidCloseTextDocumentParams closed) {
        files.remove(closed.getTextDocument().getUri()).ifPresent(checks()::closed);
    }

    /** The file may be an include that was missing until now. */
    @Override
    public void didSave(DidSaveTextDocumentParams saved) {
        checks().checkAll();
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams changes) {
        checks().checkAll();
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams settings) {
        // The command line holds all the options.
    }

    @Override
    public CompletableFuture<Hover> hover(HoverParams place) {
        return answer(
                place,
                (language, document, cursor) -> language.describe(document, cursor)
                        .map(entity -> Messages.hover(entity, language.language(), markdown)));
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams place) {
        return answer(
                place,
                (language, document, cursor) -> Optional.of(Either.forLeft(language.complete(document, cursor).stream()
                        .map(Messages::item)
                        .toList())));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams place) {
        return answer(
                place,
                (language, document, cursor) -> Optional.of(Either.forLeft(
                        language
                                .definition(document, cursor)
                                .flatMap(found -> new Messages(files).location(found, 0))
                                .stream()
                                .toList())));
    }

    /** Asks about the text as it is now, whatever edits follow. The protocol has null for no answer. */
    private <T> CompletableFuture<T> answer(TextDocumentPositionParams place, Question<T> question) {
        Optional<OpenFile> asked = files.get(place.getTextDocument().getUri());
        Cursor cursor = new Cursor(
                place.getPosition().getLine() + 1, place.getPosition().getCharacter() + 1);
        return CompletableFutures.computeAsync(
                workers,
                request -> asked.flatMap(file -> question.ask(
                                project.languageOf(file.path().name()),
                                files.document(file, request::isCanceled),
                                cursor))
                        .orElse(null));
    }
}
