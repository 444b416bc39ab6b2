package shale.opt.algebraic.syntax;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Source;
import shale.ir.api.source.Location;

/**
 * A file's header and its rules.
 *
 * @param targets the names of the targets that it is for, or empty for all
 * @param lowering whether its rules replace what the target lacks, and nothing else
 */
public record RuleFile(Set<Phase> phases, Set<String> targets, boolean lowering, List<RuleLine> lines) {
    /** Reads the header, and throws a {@link shale.ir.api.source.CompileException} if that is wrong. */
    public static RuleFile read(Source source, Names names) {
        Set<Phase> phases = EnumSet.noneOf(Phase.class);
        Set<String> targets = new HashSet<>();
        boolean lowering = false;
        List<RuleLine> lines = new ArrayList<>();
        int number = 0;
        for (String text : source.text().replace("\uFEFF", "").lines().toList()) {
            Location location = new Location(source.name(), ++number, 1, text);
            Cursor cursor = new Cursor(location);
            if (cursor.atEnd()) {
                continue;
            }
            if (!isHeader(cursor.peek())) {
                lines.add(new RuleLine(location, names));
                continue;
            }
            if (!lines.isEmpty()) {
                throw cursor.error(cursor.offset(), "the header must come before the first rule");
            }
            if (cursor.acceptWord("lowering")) {
                lowering = true;
            } else {
                readList(cursor, phases, targets);
            }
            if (!cursor.atEnd()) {
                throw cursor.expected("the end of the line");
            }
        }
        if (phases.isEmpty()) {
            phases.addAll(lowering ? Set.of(Phase.LOWER, Phase.LATE) : Set.of(Phase.OPTIMIZE));
        }
        return new RuleFile(phases, targets, lowering, lines);
    }

    /** Some of the rules, for other phases. */
    public RuleFile part(Set<Phase> otherPhases, List<RuleLine> someLines) {
        return new RuleFile(otherPhases, targets, lowering, someLines);
    }

    private static boolean isHeader(String word) {
        return switch (word) {
            case "phase", "phases", "target", "targets", "lowering" -> true;
            default -> false;
        };
    }

    private static void readList(Cursor cursor, Set<Phase> phases, Set<String> targets) {
        boolean ofPhases = cursor.word("a header").startsWith("phase");
        cursor.accept(":");
        do {
            if (ofPhases) {
                phases.add(phase(cursor));
            } else {
                targets.add(cursor.word("a target"));
            }
        } while (cursor.accept(",") || !cursor.peek().isEmpty());
    }

    private static Phase phase(Cursor cursor) {
        for (Phase phase : Phase.values()) {
            if (phase.name().equalsIgnoreCase(cursor.peek())) {
                cursor.word("a phase");
                return phase;
            }
        }
        throw cursor.expected("a phase (normalize, link, optimize, lower or late)");
    }
}
