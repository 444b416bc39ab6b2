package shale.launcher.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.core.edit.Cloner;
import shale.sim.core.Simulator;

/** Interprets the IR before and after chosen steps of one compile, until one of them changes a result. */
public final class StepComparison implements CompileObserver {
    /** For floats: absolute up to 1, and relative above. It leaves room for a pass that narrows them to 16 bits. */
    private static final double TOLERANCE = 1e-2;

    /** The first step that changed a result, and how. */
    public record Finding(PipelineEntry step, String difference) {}

    private final List<Simulator> simulators;
    private final Predicate<PipelineEntry> suspected;
    private List<Shader> before = List.of();
    private @Nullable Finding finding;
    private int compared;
    private int uncomparable;

    public StepComparison(List<Simulator> simulators, Predicate<PipelineEntry> suspected) {
        this.simulators = simulators;
        this.suspected = suspected;
    }

    @Override
    public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
        if (finding != null) {
            return;
        }
        if (step.kind() == PipelineEntry.Kind.FRONTEND) {
            // Each language of a program reports its own stages.
            before = Stream.concat(before.stream(), stages.stream().map(Cloner::copy))
                    .sorted(Comparator.comparing(Shader::stage))
                    .toList();
            return;
        }
        if (suspected.test(step)) {
            compare(step, Machine.interpreted(stages, simulators));
        }
        before = stages.stream().map(Cloner::copy).toList();
    }

    private void compare(PipelineEntry step, LoadedProgram after) {
        Optional<Reference> reference = Reference.find(Machine.interpreted(before, simulators));
        if (reference.isEmpty()) {
            uncomparable++;
            return;
        }
        compared++;
        // The shipped rules round differently in the same run of the simplifier, which needs the looser comparison.
        Optional<String> difference = step.kind() == PipelineEntry.Kind.SIMPLIFIER
                ? reference.get().difference(after)
                : reference.get().difference(after, TOLERANCE, 0);
        finding = difference.map(how -> new Finding(step, how)).orElse(null);
    }

    public Optional<Finding> finding() {
        return Optional.ofNullable(finding);
    }

    /** Whether every suspected step could be compared: the program finished, with results that depend on its inputs. */
    public boolean isConclusive() {
        return compared > 0 && uncomparable == 0;
    }
}
