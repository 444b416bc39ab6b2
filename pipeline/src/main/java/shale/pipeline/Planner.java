package shale.pipeline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Backend;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.ProgramPass;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;

/** Builds one pipeline, and checks that every step finds what it requires. */
final class Planner {
    private final Catalog catalog;
    private final Settings settings;
    private final boolean optimizing;
    private final Set<String> established = new HashSet<>();
    private final List<PipelineEntry> entries = new ArrayList<>();

    private Planner(Catalog catalog, Settings settings, boolean optimizing) {
        this.catalog = catalog;
        this.settings = settings;
        this.optimizing = optimizing;
    }

    /**
     * Plans the pipeline of the settings' target.
     *
     * @throws CompilerFault if the steps cannot be ordered, or a requirement is missing
     */
    static Pipeline plan(Catalog catalog, Settings settings, boolean optimizing) {
        try {
            return new Planner(catalog, settings, optimizing).plan();
        } catch (Ordering.Conflict e) {
            throw new CompilerFault(
                    "no pipeline for " + settings.target() + (optimizing ? "" : " at -O0") + ": " + e.getMessage(), e);
        }
    }

    private Pipeline plan() throws Ordering.Conflict {
        Offer<Backend> offer = catalog.backend(settings.target());
        Target target = offer.service().target();
        List<Offer<Catalog.Described>> steps = catalog.steps(target);
        checkDepartures(steps);
        Ordering.checkPhases(steps);

        catalog.frontends().forEach(frontend -> entries.add(frontend.entry()));
        Optional<Slot<Simplifier>> simplifier =
                catalog.simplifier().map(best -> best.place(PipelineEntry.Kind.SIMPLIFIER, null, true, Map.of()));
        simplifier.ifPresent(slot -> entries.add(slot.entry()));
        List<Pipeline.Stretch> stretches = new ArrayList<>();
        List<String> wereActive = List.of();
        for (Phase phase : Phase.values()) {
            List<Slot<Rewriter>> rewriters = place(steps, phase, PipelineEntry.Kind.REWRITER, Rewriter.class);
            if (!rewriters.isEmpty() && simplifier.isEmpty()) {
                throw new Ordering.Conflict("no bundle provides the Simplifier service, which runs the rewriters");
            }
            List<String> active =
                    rewriters.stream().map(rewriter -> rewriter.entry().name()).toList();
            // A session knows only what it was shown, so the last phase makes up for any that showed little.
            boolean revisits = !active.isEmpty() && (phase == Phase.LATE || !wereActive.containsAll(active));
            wereActive = active;
            stretches.add(new Pipeline.Stretch(
                    phase, rewriters, revisits, place(steps, phase, PipelineEntry.Kind.PASS, Step.class)));
        }
        require(offer, target.needs());
        Map<String, String> options =
                settings.of(offer.name(), offer.registered().ask(offer.service()::options));
        Slot<Backend> backend = offer.place(PipelineEntry.Kind.BACKEND, null, true, options);
        entries.add(backend.entry());
        return new Pipeline(target, simplifier.orElse(null), stretches, backend, List.copyOf(entries));
    }

    private void checkDepartures(List<Offer<Catalog.Described>> steps) throws Ordering.Conflict {
        for (Departure departure : catalog.departures()) {
            if (departure.target().equals(settings.target())
                    && steps.stream().noneMatch(step -> step.name().equals(departure.step()))) {
                throw new Ordering.Conflict("it needs " + departure.step() + ", which left with " + departure.origin());
            }
        }
    }

    /** Lists a phase's steps of one kind in order, and returns the ones that are switched on. */
    private <T extends Step> List<Slot<T>> place(
            List<Offer<Catalog.Described>> steps, Phase phase, PipelineEntry.Kind kind, Class<T> type)
            throws Ordering.Conflict {
        List<Offer<Catalog.Described>> members = new ArrayList<>();
        for (Offer<Catalog.Described> offer : steps) {
            if (offer.service().info().phases().contains(phase)
                    && isOfKind(offer.service().step(), kind)) {
                members.add(offer);
            }
        }
        List<Slot<T>> slots = new ArrayList<>();
        for (Offer<Catalog.Described> offer : Ordering.of(members, established)) {
            PassInfo info = offer.service().info();
            Map<String, String> values = settings.of(offer.name(), Settings.optionsOf(info));
            boolean enabled = info.mandatory() || Boolean.parseBoolean(values.remove(Settings.ENABLED)) && optimizing;
            PipelineEntry entry = offer.place(kind, phase, enabled, values).entry();
            entries.add(entry);
            if (enabled) {
                require(offer, info.requires());
                established.addAll(info.provides());
                slots.add(new Slot<>(type.cast(offer.service().step()), entry));
            }
        }
        return slots;
    }

    private static boolean isOfKind(Step step, PipelineEntry.Kind kind) {
        return kind == PipelineEntry.Kind.REWRITER
                ? step instanceof Rewriter
                : step instanceof Pass || step instanceof ProgramPass;
    }

    private void require(Offer<?> offer, Set<String> properties) throws Ordering.Conflict {
        for (String property : new TreeSet<>(properties)) {
            if (!established.contains(property)) {
                throw new Ordering.Conflict(
                        Ordering.title(offer) + " requires '" + property + "', which no earlier pass provides");
            }
        }
    }
}
