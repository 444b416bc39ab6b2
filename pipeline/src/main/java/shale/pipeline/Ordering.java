package shale.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;

/** Derives the order of steps from what they declare. Where that leaves a choice, names decide, so it never varies. */
final class Ordering {
    /** What a pipeline cannot be ordered for. */
    static final class Conflict extends Exception {
        private static final long serialVersionUID = 1L;

        Conflict(String reason) {
            super(reason);
        }
    }

    private final Set<String> established;
    private final List<Offer<Catalog.Described>> steps;
    private final List<Offer<Catalog.Described>> ordered = new ArrayList<>();
    private final Set<String> placed = new HashSet<>();
    private final List<String> path = new ArrayList<>();

    private Ordering(List<Offer<Catalog.Described>> steps, Set<String> established) {
        this.steps = new ArrayList<>(steps);
        this.steps.sort(Comparator.comparing(Offer::name));
        this.established = established;
    }

    /**
     * Orders the passes, or the rewriters, of one phase.
     *
     * @param established the properties that hold before any of them runs
     */
    static List<Offer<Catalog.Described>> of(List<Offer<Catalog.Described>> steps, Set<String> established)
            throws Conflict {
        Ordering ordering = new Ordering(steps, established);
        for (Offer<Catalog.Described> step : ordering.steps) {
            ordering.place(step);
        }
        return ordering.ordered;
    }

    /** Refuses a step that names another one which the phases put wholly on the wrong side of it. */
    static void checkPhases(List<Offer<Catalog.Described>> steps) throws Conflict {
        for (Offer<Catalog.Described> first : steps) {
            PassInfo earlier = first.service().info();
            for (Offer<Catalog.Described> second : steps) {
                PassInfo later = second.service().info();
                if ((earlier.before().contains(later.name()) || later.after().contains(earlier.name()))
                        && earlier.phases().stream().allMatch(phase -> isPast(phase, later))) {
                    throw new Conflict(
                            title(first) + " must run before " + title(second) + ", but is in a later phase");
                }
            }
        }
    }

    private static boolean isPast(Phase phase, PassInfo step) {
        return step.phases().stream().allMatch(other -> phase.compareTo(other) > 0);
    }

    static String title(Offer<?> step) {
        return step.name() + " (" + step.registered().origin() + ")";
    }

    private void place(Offer<Catalog.Described> step) throws Conflict {
        if (placed.contains(step.name())) {
            return;
        }
        String title = title(step);
        int start = path.indexOf(title);
        path.add(title);
        if (start >= 0) {
            throw new Conflict("the order has a cycle: " + String.join(" after ", path.subList(start, path.size())));
        }
        for (Offer<Catalog.Described> other : steps) {
            if (other != step && precedes(other.service().info(), step.service().info())) {
                place(other);
            }
        }
        path.remove(path.size() - 1);
        placed.add(step.name());
        ordered.add(step);
    }

    private boolean precedes(PassInfo first, PassInfo second) {
        if (mentions(second.after(), first) || mentions(first.before(), second)) {
            return true;
        }
        for (String property : second.requires()) {
            if (!established.contains(property) && first.provides().contains(property)) {
                return true;
            }
        }
        return false;
    }

    private static boolean mentions(Set<String> names, PassInfo step) {
        return names.contains(step.name()) || !Collections.disjoint(names, step.provides());
    }
}
