package shale.launcher.command;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import shale.launcher.io.FileFailure;
import shale.launcher.io.Table;
import shale.launcher.io.UserPath;

/** The figures of an earlier {@code stats --json}, and how the present ones compare with them. */
final class Baseline {
    /** The one figure of which more is better. */
    private static final String WAVES = "waves";

    private static final double PERCENT = 100;

    private record Earlier(Path file, String stage, Map<String, Long> figures) {}

    /** One figure of one shader. */
    private record Change(String file, String figure, long before, long after) {
        /** By how many percent it got worse. From zero, any growth is without bound. */
        double harm() {
            return before == after ? 0 : PERCENT * (figure.equals(WAVES) ? before - after : after - before) / before;
        }
    }

    private final UserPath source;
    private final Map<String, List<Earlier>> byFileName = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private int compared;
    private int added;

    /**
     * Reads the earlier rows.
     *
     * @throws FileFailure if they are not what {@code stats --json} prints
     */
    Baseline(UserPath source) {
        this.source = source;
        List<String> lines = source.readText().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    remember(JsonParser.parseString(lines.get(i)).getAsJsonObject());
                }
            } catch (JsonParseException
                    | IllegalStateException
                    | IllegalArgumentException
                    | UnsupportedOperationException e) {
                throw new FileFailure(source + ":" + (i + 1) + " is not a line of 'stats --json'");
            }
        }
    }

    private void remember(JsonObject row) {
        if (!row.has("file")) {
            throw new IllegalArgumentException();
        }
        Map<String, Long> figures = new HashMap<>();
        row.asMap().forEach((name, value) -> {
            if (value.isJsonPrimitive() && value.getAsJsonPrimitive().isNumber()) {
                figures.put(name, value.getAsLong());
            }
        });
        Path file = Path.of(row.get("file").getAsString()).normalize();
        if (!figures.isEmpty()) {
            byFileName
                    .computeIfAbsent(String.valueOf(file.getFileName()), name -> new ArrayList<>())
                    .add(new Earlier(file, row.has("stage") ? row.get("stage").getAsString() : "", figures));
        }
    }

    /** Compares a row with that of the same path, or else with the only one whose path it ends or is ended by. */
    void add(Measurement.Row row) {
        Path file = Path.of(row.file()).normalize();
        List<Earlier> related = byFileName.getOrDefault(String.valueOf(file.getFileName()), List.of()).stream()
                .filter(earlier -> earlier.stage().isEmpty() || earlier.stage().equals(Names.of(row.stage())))
                .filter(earlier -> earlier.file().endsWith(file) || file.endsWith(earlier.file()))
                .toList();
        Optional<Earlier> match = related.stream()
                .filter(earlier -> related.size() == 1 || earlier.file().equals(file))
                .findFirst();
        if (match.isEmpty()) {
            added++;
            return;
        }
        compared++;
        row.figures().forEach((figure, after) -> {
            Long before = match.get().figures().get(figure);
            if (before != null) {
                changes.add(new Change(row.file(), figure, before, after));
            }
        });
    }

    /** How many figures got worse by more than a percentage. */
    long regressions(double threshold) {
        return changes.stream().filter(change -> change.harm() > threshold).count();
    }

    /**
     * The shaders that were helped and hurt, then the totals of each figure.
     *
     * @throws FileFailure if no shader could be compared, which must not pass for no regression
     */
    String describe() {
        if (compared == 0) {
            throw new FileFailure(source + " has figures for none of these shaders");
        }
        List<Change> changed = changes.stream()
                .filter(change -> change.harm() != 0)
                .sorted(Comparator.comparingDouble(Change::harm))
                .toList();
        Table shaders = new Table(List.of("verdict", "file", "figure", "before", "after", "change"));
        for (Change change : changed) {
            shaders.add(List.of(
                    change.harm() > 0 ? "hurt" : "helped",
                    change.file(),
                    change.figure(),
                    change.before(),
                    change.after(),
                    percentage(change.before(), change.after())));
        }
        long known = byFileName.values().stream().mapToLong(List::size).sum();
        return (changed.isEmpty() ? "" : shaders + "\n") + totals() + "\n" + compared + " compared, " + added + " new, "
                + Math.max(0, known - compared) + " only in the baseline\n";
    }

    private Table totals() {
        Table table = new Table(List.of("figure", "before", "after", "change", "helped", "hurt"));
        changes.stream()
                .collect(Collectors.groupingBy(Change::figure, LinkedHashMap::new, Collectors.toList()))
                .forEach((figure, all) -> {
                    long before = all.stream().mapToLong(Change::before).sum();
                    long after = all.stream().mapToLong(Change::after).sum();
                    table.add(List.of(
                            figure,
                            before,
                            after,
                            percentage(before, after),
                            all.stream().filter(change -> change.harm() < 0).count(),
                            all.stream().filter(change -> change.harm() > 0).count()));
                });
        return table;
    }

    private static String percentage(long before, long after) {
        return before == 0 ? "-" : String.format(Locale.ROOT, "%+.2f%%", PERCENT * (after - before) / before);
    }
}
