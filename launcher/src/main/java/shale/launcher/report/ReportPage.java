package shale.launcher.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.service.MachineCode;
import shale.ir.api.source.SourceFiles;

/** The page: for each stage, its source beside one pane for each way in which it was compiled. */
public final class ReportPage {
    /** The end of a line of stored IR: an optional file, a line and a column, before any opening brace. */
    private static final Pattern POSITION = Pattern.compile(" at (?:(\\d+):)?(\\d+):\\d+(?=( \\{)?$)");

    /**
     * One compile of the program.
     *
     * @param title its target and settings
     */
    public record Variant(String title, CompileResult result, Recording recording) {}

    private final Html html = new Html();

    private ReportPage() {}

    /** The whole page. Every variant must have the same stages. */
    public static String of(String title, List<Variant> variants) {
        ReportPage page = new ReportPage();
        page.html
                .markup(resource("head.html"))
                .element("title", title + " - Shale")
                .markup("</head><body><header>")
                .element("h1", title);
        page.html
                .element("p", "Point at a line to see what belongs to it. Click it to bring that into view.")
                .markup("</header>");
        for (int stage = 0; stage < variants.get(0).result().stages().size(); stage++) {
            page.writeStage(variants, stage);
        }
        return page.html.markup(resource("tail.html")).toString();
    }

    private void writeStage(List<Variant> variants, int index) {
        SourcePane source = new SourcePane();
        variants.forEach(variant ->
                source.add(variant.result().stages().get(index).shader().sources()));
        Stage stage = variants.get(0).result().stages().get(index).shader().stage();
        html.element("h2", stage.name().toLowerCase(Locale.ROOT) + " stage").markup("<section>");
        source.write(html);
        variants.forEach(variant -> writePane(variant, variant.result().stages().get(index), source));
        html.markup("</section>");
    }

    private void writePane(Variant variant, CompiledStage stage, SourcePane source) {
        SourceFiles files = stage.shader().sources();
        html.markup("<div class=\"pane\">").element("h3", variant.title()).markup("<dl>");
        stage.code()
                .statistics()
                .forEach((name, figure) -> html.markup("<div>")
                        .element("dt", name.replace('_', ' '))
                        .element("dd", figure.toString())
                        .markup("</div>"));
        html.markup("</dl>");
        List<MachineCode.ListingLine> lines = stage.code().lines();
        PressurePlot.write(html, lines, line -> source.lineOf(files, line.position()));
        html.markup(
                "<nav><button class=\"chosen\">Machine code</button><button>IR by pass</button><button>Control flow</button></nav>");

        html.markup("<div class=\"scroll code\">");
        lines.forEach(line -> html.line(line.text(), source.lineOf(files, line.position())));
        html.markup("</div><div class=\"scroll\" hidden>");
        writeSteps(variant.recording().of(stage.shader().stage()), files, source);
        html.markup("</div><div class=\"scroll\" hidden>");
        FlowGraph.write(html, stage.shader(), source);
        html.markup("</div></div>");
    }

    private void writeSteps(List<Recording.Snapshot> snapshots, SourceFiles files, SourcePane source) {
        String previous = "";
        for (Recording.Snapshot snapshot : snapshots) {
            String name = snapshot.step().name();
            if (snapshot.text().equals(previous)) {
                html.markup("<p class=\"unchanged\">").text(name).markup(" <small>no change</small></p>");
                continue;
            }
            List<String> lines = snapshot.text()
                    .lines()
                    .dropWhile(line -> !line.startsWith("shader "))
                    .toList();
            html.markup("<details><summary>")
                    .text(name)
                    .markup(" <small>%d lines, ", lines.size())
                    .text(snapshot.step().origin().toString());
            html.markup("</small></summary><div class=\"code\">");
            lines.forEach(line -> writeIr(line, files, source));
            html.markup("</div></details>");
            previous = snapshot.text();
        }
    }

    private void writeIr(String line, SourceFiles files, SourcePane source) {
        Matcher position = POSITION.matcher(line);
        if (position.find()) {
            int file = position.group(1) == null ? 0 : Integer.parseInt(position.group(1));
            int sourceLine = source.lineOf(files, file, Integer.parseInt(position.group(2)));
            html.line(position.replaceFirst(""), sourceLine);
        } else {
            html.line(line, 0);
        }
    }

    private static String resource(String name) {
        try (InputStream input = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name))) {
            return new String(input.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
