package shale.launcher.command;

import java.util.List;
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
        for (PipelineEntry entry : compiler().pipeline(draft.build())) {
            Phase phase = entry.phase();
            Origin origin = entry.origin();
            table.add(List.of(
                    phase == null ? "-" : Names.of(phase),
                    Names.of(entry.kind()),
                    entry.name(),
                    origin.bundle(),
                    origin.version(),
                    remarks(entry)));
        }
        terminal().print(table.toString());
        return ExitStatus.DONE;
    }

    private static String remarks(PipelineEntry entry) {
        StringJoiner remarks = new StringJoiner(" ");
        if (!entry.enabled()) {
            remarks.add("enabled=false");
        }
        new TreeMap<>(entry.settings()).forEach((option, value) -> remarks.add(option + "=" + value));
        entry.displaced().forEach(loser -> remarks.add("(displaces " + loser.bundle() + " " + loser.version() + ")"));
        return remarks.toString();
    }
}
