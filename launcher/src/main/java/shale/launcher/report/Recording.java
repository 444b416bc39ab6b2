package shale.launcher.report;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.core.store.TextForm;

/** Keeps the IR after each step of one compile. */
public final class Recording implements CompileObserver {
    /**
     * The IR of one stage after one step.
     *
     * @param text with source positions
     */
    record Snapshot(PipelineEntry step, String text) {}

    private final Map<Stage, List<Snapshot>> snapshots = new EnumMap<>(Stage.class);

    @Override
    public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
        if (step.kind() != PipelineEntry.Kind.BACKEND) {
            for (Shader shader : stages) {
                snapshots
                        .computeIfAbsent(shader.stage(), stage -> new ArrayList<>())
                        .add(new Snapshot(step, TextForm.print(List.of(shader))));
            }
        }
    }

    List<Snapshot> of(Stage stage) {
        return snapshots.getOrDefault(stage, List.of());
    }
}
