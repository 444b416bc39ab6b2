package shale.launcher.command;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Origin;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Phase;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Table;

/** Shows a target's pipeline. */
@Command(name = "pipeline", description = "List a target's passes in order, with their bundles and settings.")
final class PipelineCommand extends ConfiguredCommand {
    @Mixin
    TargetOptions targetOptions = new TargetOptions();

    @Override
    int run() {
        CompileRequest.Draft draft =
                targetOptions.applyTo(CompileRequest.draft()).target(targetOptions.target(compiler()));
        settings().forEach(draft::set);
        Table table = new Table(List.of("phase", "kind", "name", "bundle", "version", "settings"));
        List<PipelineEntry> entries = compiler().pipeline(draft.build());
        Set<String> rewriters = new HashSet<>();
        for (PipelineEntry entry : entries) {
            if (entry.kind() != PipelineEntry.Kind.REWRITER || rewriters.add(entry.name())) {
                Origin origin = entry.origin();
                table.add(List.of(
                        phases(entry, entries),
                        Names.of(entry.kind()),
                        entry.name(),
                        origin.bundle(),
                        origin.version(),
                        remarks(entry)));
            }
        }
        terminal().print(table.toString());
        return ExitStatus.DONE;
    }

    /** A pass is listed each time that it runs, and a rewriter once, with all the phases in which it is active. */
    private static String phases(PipelineEntry entry, List<PipelineEntry> entries) {
        List<String> phases = new ArrayList<>();
        for (PipelineEntry other : entry.kind() == PipelineEntry.Kind.REWRITER ? entries : List.of(entry)) {
            Phase phase = other.phase();
            if (phase != null && other.name().equals(entry.name())) {
                phases.add(Names.of(phase));
            }
        }
        if (phases.isEmpty()) {
            return "-";
        }
        return phases.size() == Phase.values().length ? "all" : String.join(",", phases);
    }

    private static String remarks(PipelineEntry entry) {
        StringJoiner remarks = new StringJoiner(" ");
        if (!entry.enabled()) {
            remarks.add("enabled=false");
        }
        Map<String, String> values = new TreeMap<>(entry.settings());
        values.values().removeIf(String::isEmpty);
        values.forEach((option, value) -> remarks.add(option + "=" + value));
        entry.displaced().forEach(loser -> remarks.add("(displaces " + loser.bundle() + " " + loser.version() + ")"));
        return remarks.toString();
    }
}
