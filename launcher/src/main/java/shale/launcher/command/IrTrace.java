package shale.launcher.command;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.compiler.UsageException;
import shale.ir.core.store.TextForm;
import shale.launcher.io.Terminal;

/** Shows the IR after chosen steps, for {@code --print-after}. */
record IrTrace(Set<String> steps, Terminal terminal) implements CompileObserver {
    private static final String ALL = "all";

    /** Refuses a name that nothing in the pipeline would answer to. */
    static void check(Set<String> steps, List<PipelineEntry> pipeline) {
        Set<String> names = new LinkedHashSet<>(List.of(ALL));
        for (PipelineEntry entry : pipeline) {
            if (entry.enabled() && changesIr(entry)) {
                names.add(entry.name());
            }
        }
        for (String step : steps) {
            if (!names.contains(step)) {
                throw new UsageException("no pass called '" + step + "' runs; choose from " + String.join(", ", names));
            }
        }
    }

    /** Rewriters do their work within the simplifier's runs. */
    private static boolean changesIr(PipelineEntry entry) {
        return entry.kind() != PipelineEntry.Kind.REWRITER && entry.kind() != PipelineEntry.Kind.BACKEND;
    }

    @Override
    public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
        if (changesIr(step) && (steps.contains(ALL) || steps.contains(step.name()))) {
            for (Shader shader : stages) {
                terminal.printError("// after " + step.name() + "\n" + TextForm.dump(shader));
            }
        }
    }
}
