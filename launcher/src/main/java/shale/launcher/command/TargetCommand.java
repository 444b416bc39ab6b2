package shale.launcher.command;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Source;
import shale.launcher.io.UserPath;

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
    final CompileRequest.Draft draft(List<Source> sources) {
        return targetOptions
                .applyTo(super.draft(sources))
                .validating(validating)
                .state(state());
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
