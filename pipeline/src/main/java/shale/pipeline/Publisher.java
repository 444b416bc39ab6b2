package shale.pipeline;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.UsageException;

/** Holds the current generation, and replaces it only with one whose pipelines are in order. */
final class Publisher {
    /** Replaced generations that compiles may still hold. */
    private final Set<Generation> draining = ConcurrentHashMap.newKeySet();

    private volatile Generation current = new Generation(new Catalog(List.of(), List.of()), Map.of());

    /** Publishes the first services, which have no earlier ones to fall back on. */
    synchronized void start(Catalog catalog) {
        replace(new Generation(catalog, Map.of()));
    }

    Catalog catalog() {
        return current.catalog();
    }

    /** The current generation, which the caller must release. */
    Generation lease() {
        while (true) {
            Generation generation = current;
            if (generation.acquire()) {
                return generation;
            }
        }
    }

    /**
     * Publishes other services.
     *
     * @throws CompilerFault if that would break a pipeline
     */
    synchronized void publish(Catalog catalog) {
        Generation next = new Generation(catalog, current.defaults());
        Optional<String> defect = newDefect(next);
        if (defect.isPresent()) {
            throw new CompilerFault(defect.get());
        }
        replace(next);
    }

    /**
     * Publishes other defaults.
     *
     * @throws UsageException if that would break a pipeline
     */
    synchronized void configure(Map<String, String> defaults) {
        if (defaults.equals(current.defaults())) {
            return;
        }
        Generation next = new Generation(current.catalog(), defaults);
        Optional<String> defect = newDefect(next);
        if (defect.isPresent()) {
            throw new UsageException(defect.get());
        }
        replace(next);
    }

    /** Publishes the loss of services, which cannot be refused. */
    synchronized void withdraw(Collection<Registered> gone) {
        replace(new Generation(current.catalog().without(gone), current.defaults()));
    }

    /** The replaced generations that still have leases and hold a service of one of the bundles. */
    List<Generation> stillUsing(Set<Long> bundles) {
        return draining.stream()
                .filter(generation -> generation.catalog().services().stream()
                        .anyMatch(service -> bundles.contains(service.bundle())))
                .toList();
    }

    /** A target that a host has already broken does not stand in the way of changes to the others. */
    private Optional<String> newDefect(Generation next) {
        List<String> known = current.catalog().targets();
        for (String target : next.catalog().targets()) {
            for (boolean optimizing : new boolean[] {true, false}) {
                Optional<String> defect = next.defect(target, optimizing);
                if (defect.isPresent()
                        && !(known.contains(target)
                                && current.defect(target, optimizing).isPresent())) {
                    return defect;
                }
            }
        }
        return Optional.empty();
    }

    private void replace(Generation next) {
        Generation previous = current;
        draining.add(previous);
        var unused = previous.drained().thenRun(() -> draining.remove(previous));
        current = next;
        previous.release();
    }
}
