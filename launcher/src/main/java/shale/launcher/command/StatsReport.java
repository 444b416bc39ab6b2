package shale.launcher.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import shale.launcher.io.Json;
import shale.launcher.io.Table;
import shale.launcher.io.Terminal;

/** Prints the rows of {@code stats}: as JSON lines while they arrive, or as tables at the end. */
final class StatsReport {
    private final Terminal terminal;
    private final boolean json;
    private final boolean passes;
    private final boolean rules;

    private int failures;

    StatsReport(Terminal terminal, boolean json, boolean passes, boolean rules) {
        this.terminal = terminal;
        this.json = json;
        this.passes = passes;
        this.rules = rules;
    }

    void printJson(Measurement.Row row) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("file", row.file());
        fields.put("stage", Names.of(row.stage()));
        fields.putAll(row.figures());
        fields.put("compile_ms", row.milliseconds());
        if (passes) {
            fields.put("pass_ms", row.stepMilliseconds());
        }
        if (rules) {
            fields.put("rules", row.events());
        }
        terminal.println(Json.line(fields));
    }

    void addFailure(String file, String error) {
        failures++;
        if (json) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("file", file);
            fields.put("error", error);
            terminal.println(Json.line(fields));
        }
    }

    void printTables(List<Measurement.Row> rows, boolean eachFile) {
        if (eachFile && !rows.isEmpty()) {
            terminal.print(figures(rows).toString());
        }
        if (passes) {
            terminal.print("\n" + steps(rows));
        }
        if (rules) {
            terminal.print("\n" + events(rows));
        }
        long instructions = rows.stream()
                .mapToLong(row -> row.figures().getOrDefault("instructions", 0L))
                .sum();
        double milliseconds =
                rows.stream().mapToDouble(Measurement.Row::milliseconds).sum();
        terminal.println(String.format(
                Locale.ROOT,
                "%n%d compiled, %d failed, %d instructions, %.1f ms",
                rows.size(),
                failures,
                instructions,
                milliseconds));
    }

    private static Table figures(List<Measurement.Row> rows) {
        Set<String> names = new LinkedHashSet<>();
        rows.forEach(row -> names.addAll(row.figures().keySet()));
        List<String> headings = new ArrayList<>(List.of("file", "stage"));
        headings.addAll(names);
        headings.add("compile_ms");
        Table table = new Table(headings);
        for (Measurement.Row row : rows) {
            List<Object> cells = new ArrayList<>(List.of(row.file(), Names.of(row.stage())));
            names.forEach(name ->
                    cells.add(row.figures().containsKey(name) ? row.figures().get(name) : "-"));
            cells.add(row.milliseconds());
            table.add(cells);
        }
        return table;
    }

    private static Table steps(List<Measurement.Row> rows) {
        Map<String, Double> totals = new LinkedHashMap<>();
        rows.forEach(row -> row.stepMilliseconds().forEach((step, time) -> totals.merge(step, time, Double::sum)));
        double all = totals.values().stream().mapToDouble(Double::doubleValue).sum();
        Table table = new Table(List.of("pass", "ms", "percent"));
        totals.forEach((step, time) -> table.add(List.of(step, time, Math.round(100 * time / all))));
        return table;
    }

    private static Table events(List<Measurement.Row> rows) {
        Map<String, Long> totals = new TreeMap<>();
        rows.forEach(row -> row.events().forEach((event, count) -> totals.merge(event, count, Long::sum)));
        Table table = new Table(List.of("fired", "rule"));
        totals.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(total -> table.add(List.of(total.getValue(), total.getKey())));
        return table;
    }
}
