package shale.launcher.command;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.source.CompileException;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** One program through the rounds of {@code stats}. Its files are read once, and nothing else is kept between rounds. */
final class Measurement {
    private static final double NANOSECONDS_PER_MILLISECOND = 1e6;

    /**
     * The figures of one stage.
     *
     * @param stepMilliseconds this stage's share of each step's time
     */
    record Row(
            String file,
            Stage stage,
            Map<String, Long> figures,
            double milliseconds,
            Map<String, Double> stepMilliseconds,
            Map<String, Long> events) {}

    /** Adds up what one compile's steps took and counted. */
    private static final class Profile implements CompileObserver {
        final Map<String, Long> nanoseconds = new LinkedHashMap<>();
        final Map<Stage, Map<String, Long>> events = new EnumMap<>(Stage.class);

        @Override
        public void finished(PipelineEntry step, List<Shader> stages, long elapsed) {
            // A language can be both read and written.
            String name = step.kind() == PipelineEntry.Kind.BACKEND ? "backend " + step.name() : step.name();
            nanoseconds.merge(name, elapsed, Long::sum);
        }

        @Override
        public void counted(Shader shader, String event) {
            events.computeIfAbsent(shader.stage(), stage -> new TreeMap<>()).merge(event, 1L, Long::sum);
        }
    }

    private final List<UserPath> files;
    private final TargetCommand command;
    private final boolean profiling;
    private CompileRequest.@Nullable Draft draft;
    private @Nullable RuntimeException failure;
    private Profile bestProfile = new Profile();
    private long best = Long.MAX_VALUE;

    Measurement(List<UserPath> files, TargetCommand command, boolean profiling) {
        this.files = files;
        this.command = command;
        this.profiling = profiling;
    }

    List<UserPath> files() {
        return files;
    }

    /** A round before the last. A failure is kept for that one. */
    void time() {
        try {
            compile();
        } catch (CompileException | CompilerFault | FileFailure e) {
            failure = e;
        }
    }

    /** The last round. The stages share the time in proportion to the size of their code. */
    List<Row> finish() {
        CompileResult result = compile();
        if (command.explained != null) {
            command.report(result.diagnostics());
        }
        List<CompiledStage> stages = result.stages();
        double weights = stages.stream().mapToDouble(Measurement::weight).sum();
        List<Row> rows = new ArrayList<>();
        for (CompiledStage stage : stages) {
            double share = weight(stage) / weights / NANOSECONDS_PER_MILLISECOND;
            Map<String, Double> steps = new LinkedHashMap<>();
            bestProfile.nanoseconds.forEach((step, elapsed) -> steps.put(step, rounded(elapsed * share)));
            Shader shader = stage.shader();
            rows.add(new Row(
                    Programs.fileOf(shader, files).name(),
                    shader.stage(),
                    stage.code().statistics(),
                    rounded(best * share),
                    steps,
                    bestProfile.events.getOrDefault(shader.stage(), Map.of())));
        }
        return rows;
    }

    private CompileResult compile() {
        if (failure != null) {
            throw failure;
        }
        if (draft == null) {
            draft = command.read(files);
        }
        Profile profile = new Profile();
        CompileRequest request = (profiling ? draft.observer(profile) : draft).build();
        long start = System.nanoTime();
        CompileResult result = command.compile(request);
        long elapsed = System.nanoTime() - start;
        if (elapsed < best) {
            best = elapsed;
            bestProfile = profile;
        }
        return result;
    }

    private static double weight(CompiledStage stage) {
        return stage.code().bytes().length + 1.0;
    }

    /** To a tenth of a microsecond. */
    private static double rounded(double milliseconds) {
        return Math.rint(milliseconds * 1e4) / 1e4;
    }
}
