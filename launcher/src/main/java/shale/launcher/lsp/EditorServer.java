package shale.launcher.lsp;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import shale.ir.api.compiler.CompileThread;

/** One conversation with an editor, from {@code initialize} to {@code exit}. */
public final class EditorServer implements LanguageServer {
    private final Documents documents;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile boolean shutDown;

    private EditorServer(Documents documents) {
        this.documents = documents;
    }

    /** Serves until the editor says to exit or goes away, and returns whether it had asked for a shutdown first. */
    public static boolean serve(Project project, int threads, InputStream input, OutputStream output) {
        ExecutorService workers = Executors.newFixedThreadPool(threads, CompileThread::new);
        ExecutorService reader = Executors.newSingleThreadExecutor(CompileThread::new);
        try {
            EditorServer server = new EditorServer(new Documents(project, workers));
            Launcher<LanguageClient> launcher =
                    LSPLauncher.createServerLauncher(server, input, output, reader, messages -> messages);
            server.documents.connect(launcher.getRemoteProxy());
            var unused = launcher.startListening();
            // The reader's one thread comes to this when the input has ended.
            reader.execute(server::exit);
            return server.ended.join();
        } finally {
            reader.shutdown();
            workers.shutdown();
        }
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams editor) {
        documents.useMarkdown(Optional.ofNullable(editor.getCapabilities())
                .map(ClientCapabilities::getTextDocument)
                .map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)
                .orElse(List.of())
                .contains(MarkupKind.MARKDOWN));
        TextDocumentSyncOptions changes = new TextDocumentSyncOptions();
        changes.setOpenClose(true);
        changes.setChange(TextDocumentSyncKind.Full);
        changes.setSave(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(changes);
        capabilities.setHoverProvider(true);
        capabilities.setDefinitionProvider(true);
        capabilities.setCompletionProvider(new CompletionOptions(false, List.of(".")));
        return CompletableFuture.completedFuture(new InitializeResult(capabilities, new ServerInfo("shale")));
    }

    @Override
    public void setTrace(SetTraceParams level) {
        // The server sends no traces, at any level.
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        shutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        ended.complete(shutDown);
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return documents;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return documents;
    }
}
