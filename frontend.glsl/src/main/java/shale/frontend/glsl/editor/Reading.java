package shale.frontend.glsl.editor;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.Compilation;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Watcher;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.ir.api.Stage;
import shale.ir.api.editor.Document;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Environment;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/**
 * Checks a document as the compiler would. A file that tells no stage is taken for one that others include: it is read
 * as the latest GLSL unless it has a {@code #version}, in the stage where it has the fewest faults.
 */
final class Reading implements FrontendContext {
    private static final int LATEST_VERSION = 460;
    private static final List<Stage> LIKELIEST_FIRST = List.of(Stage.FRAGMENT, Stage.COMPUTE, Stage.VERTEX);

    private final Document document;
    private final FunctionLibrary library;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    Reading(Document document, FunctionLibrary library) {
        this.document = document;
        this.library = library;
    }

    List<Diagnostic> check(Watcher watcher) {
        return check(tellsStage() ? null : assumedStage(), watcher);
    }

    private boolean tellsStage() {
        Log log = new Log(new ArrayList<>());
        Dialect dialect = new Dialect(environment(), log);
        try {
            new Preprocessor(source(null), this, dialect, log).next();
            return dialect.hasStage();
        } catch (CompileException beforeFirstToken) {
            // The check stops at the same place, whatever the stage.
            return true;
        }
    }

    private Stage assumedStage() {
        return document.defaultStage() != null
                ? document.defaultStage()
                : Collections.min(
                        LIKELIEST_FIRST,
                        Comparator.comparingInt(
                                stage -> check(stage, Watcher.NONE).size()));
    }

    private List<Diagnostic> check(@Nullable Stage assumed, Watcher watcher) {
        diagnostics.clear();
        Log log = new Log(diagnostics);
        log.ignoreRenumbering();
        Compilation compilation = new Compilation(this, library, watcher);
        if (assumed != null) {
            compilation.assumeVersion(LATEST_VERSION);
        }
        try {
            compilation.check(source(assumed), log);
            return List.copyOf(diagnostics);
        } catch (CompileException e) {
            return e.diagnostics();
        }
    }

    private Source source(@Nullable Stage stage) {
        return new Source(document.name(), document.text().getBytes(StandardCharsets.UTF_8), stage);
    }

    @Override
    public Environment environment() {
        return document.environment();
    }

    @Override
    public Map<String, String> defines() {
        return document.defines();
    }

    @Override
    public IncludeResolver includes() {
        return document.includes();
    }

    @Override
    public OpcodeTable opcodes() {
        return OpcodeTable.BUILT_IN;
    }

    @Override
    public boolean optimizing() {
        return true;
    }

    @Override
    public void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
    }

    @Override
    public void checkCancelled() {
        if (document.cancelled().getAsBoolean()) {
            throw new CancellationException();
        }
    }
}
