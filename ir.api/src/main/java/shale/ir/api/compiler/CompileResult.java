package shale.ir.api.compiler;

import java.util.List;
import shale.ir.api.source.Diagnostic;

/**
 * A compiled program.
 *
 * @param stages in pipeline order
 * @param diagnostics the warnings and notes
 */
public record CompileResult(List<CompiledStage> stages, List<Diagnostic> diagnostics) {
    public CompileResult {
        stages = List.copyOf(stages);
        diagnostics = List.copyOf(diagnostics);
    }
}
