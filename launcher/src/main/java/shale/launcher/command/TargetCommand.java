package shale.launcher.command;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Source;
import shale.ir.api.source.Diagnostic;
import shale.launcher.io.UserPath;
import shale.opt.algebraic.api.RuleService;

/** A command that compiles shaders for a target. */
abstract class TargetCommand extends SourceCommand {
    @Mixin
    TargetOptions targetOptions = new TargetOptions();

    @Option(names = "--validate", description = "Validate the IR after every pass.")
    boolean validating;

    @Option(names = "--spec", paramLabel = "ID=VALUE", description = "Set a specialization constant.")
    Map<Integer, String> specialization = new LinkedHashMap<>();

    @Option(
            names = "--state",
            paramLabel = "FILE",
            description = "Read formats, descriptor layouts and robustness from JSON.")
    @Nullable
    UserPath stateFile;

    @Option(
            names = "--explain",
            paramLabel = "RULE",
            description = "Say where a rewrite rule nearly matched, and why it did not.")
    @Nullable
    String explained;

    private @Nullable PipelineState state;

    /** The name of the target, which is known to exist. */
    final String target() {
        return targetOptions.target(compiler());
    }

    /** Refuses a wrong target, setting or state file, before any shader is blamed for it. */
    final void checkOptions() {
        compiler().pipeline(draft(List.of()).target(target()).build());
    }

    @Override
    CompileRequest.Draft draft(List<Source> sources) {
        CompileRequest.Draft draft = targetOptions
                .applyTo(super.draft(sources))
                .validating(validating)
                .state(state());
        if (explained != null) {
            for (String key : compiler().options().keySet()) {
                if (key.endsWith("." + RuleService.EXPLAIN)) {
                    draft.set(key, explained);
                }
            }
        }
        return draft;
    }

    /** Compiles a program. A rule that is explained leaves at least the note that it was found. */
    final CompileResult compile(CompileRequest request) {
        CompileResult result = compiler().compile(request);
        if (explained != null
                && result.diagnostics().stream().noneMatch(note -> note.severity() == Diagnostic.Severity.NOTE)) {
            throw new UsageException(
                    "no rule called '" + explained + "' is in the pipeline; 'stats --rules' shows names");
        }
        return result;
    }

    private synchronized PipelineState state() {
        if (state == null) {
            PipelineState given = stateFile == null ? PipelineState.DEFAULT : StateFile.read(stateFile);
            Map<Integer, String> constants = new HashMap<>(given.specialization());
            constants.putAll(specialization);
            state = new PipelineState(
                    constants, given.vertexFormats(), given.colourFormats(), given.bindings(), given.robustAccess());
        }
        return state;
    }
}
