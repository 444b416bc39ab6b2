package shale.launcher.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;

/** The source files of one stage. It numbers their lines, and the other panes link to them by those numbers. */
final class SourcePane {
    /** A file whose first line has the number {@code first}. */
    private record Shown(String name, List<String> lines, int first) {}

    /** By text, since {@code #line} makes several views of one file, and each compile has its own table of them. */
    private final Map<String, Shown> files = new LinkedHashMap<>();

    private int lineCount;

    void add(SourceFiles sources) {
        for (int file = 0; file < sources.size(); file++) {
            String text = sources.text(file);
            if (!files.containsKey(text)) {
                Shown shown = new Shown(sources.name(file), text.lines().toList(), lineCount + 1);
                files.put(text, shown);
                lineCount += shown.lines().size();
            }
        }
    }

    /** The number of the line that a position lies on, or 0 if the pane does not show it. */
    int lineOf(SourceFiles sources, long position) {
        Shown file =
                Positions.file(position) < sources.size() ? files.get(sources.text(Positions.file(position))) : null;
        int line = Positions.line(position);
        return file == null || line < 1 || line > file.lines().size() ? 0 : file.first() + line - 1;
    }

    /** The same for a line as messages and the IR's text give it, after any {@code #line}. */
    int lineOf(SourceFiles sources, int file, int reportedLine) {
        int shift = sources.reportedLine(Positions.of(file, 0, 0));
        return lineOf(sources, Positions.of(file, reportedLine - shift, 1));
    }

    /** Writes the pane, unless the input holds no source text. */
    void write(Html html) {
        if (lineCount == 0) {
            return;
        }
        html.markup("<div class=\"pane\"><div class=\"scroll\">");
        for (Shown file : files.values()) {
            html.element("h3", file.name()).markup("<div class=\"code numbered\">");
            for (int i = 0; i < file.lines().size(); i++) {
                html.line(file.lines().get(i), file.first() + i);
            }
            html.markup("</div>");
        }
        html.markup("</div></div>");
    }
}
