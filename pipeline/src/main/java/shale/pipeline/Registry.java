package shale.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.Deployment;

/**
 * Turns services that come and go one at a time into changes of whole bundles. A plug-in's services wait for {@link
 * #publish}; those of a bundle that the host starts wait until it has started.
 */
final class Registry implements Deployment {
    private final Duration patience;
    private final Map<Long, Registered> bound = new HashMap<>();
    private final Set<Long> plugins = new HashSet<>();
    private final Set<Long> starting = new HashSet<>();
    private final Publisher publisher = new Publisher();
    private boolean open;

    /** Takes how long a service that the host removes waits for the compiles that use it. */
    Registry(Duration patience) {
        this.patience = patience;
    }

    /** Publishes what was bound at start-up. Shale's own pipelines are planned on first use, to start sooner. */
    synchronized void open() {
        List<Registered> shipped = new ArrayList<>(bound.values());
        shipped.removeIf(service -> service.origin().thirdParty());
        publisher.start(new Catalog(shipped, List.of()));
        open = true;
        admit();
    }

    Publisher publisher() {
        return publisher;
    }

    synchronized boolean isPlugin(long bundle) {
        return plugins.contains(bundle);
    }

    @Override
    public synchronized void withhold(long bundle) {
        plugins.add(bundle);
    }

    @Override
    public synchronized CompletableFuture<Void> publish(Set<Long> added, Set<Long> retired) {
        Catalog catalog = publisher.catalog();
        List<Registered> services = new ArrayList<>(catalog.services());
        services.removeIf(service -> retired.contains(service.bundle()) || added.contains(service.bundle()));
        bound.values().stream()
                .filter(service -> added.contains(service.bundle()))
                .forEach(services::add);
        publisher.publish(new Catalog(services, catalog.departures()));
        return drained(publisher.stillUsing(retired));
    }

    synchronized void bind(Registered service) {
        bound.put(service.id(), service);
        if (open && !starting.contains(service.bundle()) && !plugins.contains(service.bundle())) {
            admit();
        }
    }

    synchronized void starting(long bundle) {
        starting.add(bundle);
    }

    synchronized void started(long bundle) {
        if (starting.remove(bundle) && !plugins.contains(bundle)) {
            admit();
        }
    }

    synchronized void uninstalled(long bundle) {
        plugins.remove(bundle);
    }

    /** Publishes what the host has started: all together if that works, or else each bundle that works alone. */
    private void admit() {
        Set<Long> published = new HashSet<>();
        publisher.catalog().services().forEach(service -> published.add(service.id()));
        Set<Long> waiting = new TreeSet<>();
        for (Registered service : bound.values()) {
            long bundle = service.bundle();
            if (!published.contains(service.id()) && !starting.contains(bundle) && !plugins.contains(bundle)) {
                waiting.add(bundle);
            }
        }
        if (!waiting.isEmpty() && !tryToAdd(waiting) && waiting.size() > 1) {
            waiting.forEach(bundle -> tryToAdd(Set.of(bundle)));
        }
    }

    private boolean tryToAdd(Set<Long> bundles) {
        try {
            var unused = publish(bundles, Set.of());
            return true;
        } catch (CompilerFault e) {
            LoggerFactory.getLogger(Registry.class).warn("Refused new services: {}", e.getMessage());
            return false;
        }
    }

    /**
     * Lets a service go, once the compiles that use it have ended or been cancelled.
     *
     * @param wholeBundle whether its bundle is stopping, so that the other services of that will follow
     */
    void unbind(long id, boolean wholeBundle) {
        Registered service = withdraw(id, wholeBundle);
        if (service == null) {
            return;
        }
        List<Generation> users = publisher.stillUsing(Set.of(service.bundle()));
        drained(users)
                .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        users.forEach(generation -> generation.revoke("cancelled because " + service.origin() + " was stopped"));
    }

    private synchronized @Nullable Registered withdraw(long id, boolean wholeBundle) {
        Registered service = bound.remove(id);
        if (service == null) {
            return null;
        }
        if (wholeBundle) {
            bound.values().removeIf(other -> other.bundle() == service.bundle());
        }
        List<Registered> gone = publisher.catalog().services().stream()
                .filter(other -> !bound.containsKey(other.id()))
                .toList();
        if (!gone.isEmpty()) {
            publisher.withdraw(gone);
        }
        return service;
    }

    private static CompletableFuture<Void> drained(List<Generation> generations) {
        return CompletableFuture.allOf(
                generations.stream().map(Generation::drained).toArray(CompletableFuture[]::new));
    }
}
