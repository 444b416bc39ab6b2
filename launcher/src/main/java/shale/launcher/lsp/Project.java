package shale.launcher.lsp;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.editor.LanguageService;
import shale.ir.api.service.Environment;
import shale.launcher.io.Invocation;
import shale.launcher.io.UserPath;

/** How all of an editor's files are read. Among services for one language, the first wins. */
public record Project(
        Invocation invocation,
        List<UserPath> includeFolders,
        Map<String, String> defines,
        Environment environment,
        @Nullable Stage defaultStage,
        List<LanguageService> languages) {
    /** Shaders and their includes have all kinds of extension, so whatever no service claims is GLSL. */
    LanguageService languageOf(String fileName) {
        return named(fileName.substring(fileName.lastIndexOf('.') + 1))
                .or(() -> named("glsl"))
                .orElseThrow(() -> new CompilerFault("no bundle provides a language service for GLSL"));
    }

    private Optional<LanguageService> named(String language) {
        return languages.stream()
                .filter(service -> service.language().equals(language))
                .findFirst();
    }
}
