package shale.launcher.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import shale.ir.api.service.MachineCode;

/** Draws the live registers of each register file against the instructions. */
final class PressurePlot {
    private static final int WIDTH = 600;
    private static final int HEIGHT = 80;

    private PressurePlot() {}

    static void write(
            Html html, List<MachineCode.ListingLine> lines, ToIntFunction<MachineCode.ListingLine> sourceLine) {
        List<MachineCode.ListingLine> instructions =
                lines.stream().filter(line -> !line.liveRegisters().isEmpty()).toList();
        Map<String, Integer> peaks = new TreeMap<>(Comparator.reverseOrder());
        instructions.forEach(line -> line.liveRegisters().forEach((file, live) -> peaks.merge(file, live, Math::max)));
        if (peaks.isEmpty()) {
            return;
        }
        int top = Collections.max(peaks.values()) + 1;
        html.markup(
                "<figure><svg class=\"plot\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">",
                WIDTH, HEIGHT, instructions.size(), top);
        for (int i = 0; i < instructions.size(); i++) {
            html.markup("<rect x=\"%d\" width=\"1\" height=\"%d\"", i, top)
                    .linked("", sourceLine.applyAsInt(instructions.get(i)))
                    .markup("</rect>");
        }
        List<String> files = List.copyOf(peaks.keySet());
        for (String file : files) {
            html.markup("<path class=\"series%d\" d=\"M0 %d", files.indexOf(file), top);
            instructions.forEach(
                    line -> html.markup("V%dh1", top - line.liveRegisters().getOrDefault(file, 0)));
            html.markup("\"/>");
        }
        html.markup("</svg><figcaption>Live registers after each instruction:");
        for (String file : files) {
            html.markup(" <span class=\"series%d\">", files.indexOf(file))
                    .text(file + ", at most " + peaks.get(file))
                    .markup("</span>");
        }
        html.markup("</figcaption></figure>");
    }
}
