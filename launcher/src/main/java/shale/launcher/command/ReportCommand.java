package shale.launcher.command;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.CompileRequest;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.UserPath;
import shale.launcher.report.Recording;
import shale.launcher.report.ReportPage;

/** Writes the page that shows how one program was compiled, and beside it how a second configuration does. */
@Command(
        name = "report",
        description = "Write an HTML page with the source, the IR after each pass and the machine code.")
final class ReportCommand extends TargetCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The stages of one program.")
    List<UserPath> files = new ArrayList<>();

    @Option(names = "-o", paramLabel = "PAGE", description = "Write to a file, in place of standard output.")
    @Nullable
    UserPath output;

    @Option(names = "--versus", paramLabel = "TARGET", description = "Show a second target beside the first.")
    @Nullable
    String otherTarget;

    @Option(
            names = "--versus-set",
            paramLabel = "KEY=VALUE",
            description = "Show a second compile with this setting changed.")
    Map<String, String> otherSettings = new LinkedHashMap<>();

    @Override
    int run() {
        checkOptions();
        List<ReportPage.Variant> variants = new ArrayList<>(List.of(variant(target(), Map.of())));
        report(variants.get(0).result().diagnostics());
        if (otherTarget != null || !otherSettings.isEmpty()) {
            variants.add(variant(Objects.requireNonNullElse(otherTarget, target()), otherSettings));
        }
        String title = files.stream().map(UserPath::fileName).collect(Collectors.joining(", "));
        Destinations destinations = new Destinations(files, terminal());
        byte[] page = ReportPage.of(title, variants).getBytes(StandardCharsets.UTF_8);
        destinations.place(List.of(new Product(files.get(0), null, "html", false, page)), output);
        destinations.write();
        return ExitStatus.DONE;
    }

    private ReportPage.Variant variant(String target, Map<String, String> changes) {
        Recording recording = new Recording();
        CompileRequest.Draft draft = read(files).target(target).observer(recording);
        changes.forEach(draft::set);
        CompileRequest request = draft.build();
        StringBuilder title = new StringBuilder(target).append(request.optimizing() ? "" : " -O0");
        new TreeMap<>(request.settings())
                .forEach((key, value) ->
                        title.append(' ').append(key).append('=').append(value));
        return new ReportPage.Variant(title.toString(), compile(request), recording);
    }
}
