package shale.pipeline;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.UsageException;

/** One published catalog with the default settings, the pipelines made from the two, and the compiles that use them. */
final class Generation {
    /** Requests choose their own settings, so the cache needs a bound. */
    private static final int MAX_PIPELINES = 256;

    /** Spells its methods out, since a record's own cost tens of milliseconds to link in a cold JVM. */
    private record Key(String target, boolean optimizing, Map<String, String> overrides) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && target.equals(key.target)
                    && optimizing == key.optimizing
                    && overrides.equals(key.overrides);
        }

        @Override
        public int hashCode() {
            return target.hashCode() + overrides.hashCode() + Boolean.hashCode(optimizing);
        }
    }

    private final Catalog catalog;
    private final Map<String, String> defaults;
    private final Map<Key, Pipeline> pipelines = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();

    /** Being the current generation counts as a lease, so zero is final. */
    private final AtomicInteger leases = new AtomicInteger(1);

    private volatile @Nullable String revocation;

    Generation(Catalog catalog, Map<String, String> defaults) {
        this.catalog = catalog;
        this.defaults = Map.copyOf(defaults);
    }

    Catalog catalog() {
        return catalog;
    }

    Map<String, String> defaults() {
        return defaults;
    }

    Pipeline pipeline(String target, boolean optimizing, Map<String, String> overrides) {
        Key key = new Key(target, optimizing, overrides);
        Pipeline pipeline = pipelines.get(key);
        if (pipeline == null) {
            pipeline = plan(key);
            if (pipelines.size() >= MAX_PIPELINES) {
                pipelines.clear();
            }
            pipelines.put(key, pipeline);
        }
        return pipeline;
    }

    private Pipeline plan(Key key) {
        Settings.check(key.overrides, catalog);
        try {
            return Planner.plan(catalog, new Settings(key.target, key.overrides, defaults), key.optimizing);
        } catch (CompilerFault e) {
            if (key.overrides.isEmpty()) {
                throw e;
            }
            // If the defaults give a pipeline, the request's settings are what broke it.
            pipeline(key.target, key.optimizing, Map.of());
            throw new UsageException("with these settings there is " + e.getMessage());
        }
    }

    /** Why there is no pipeline for a target with the default settings, if there is none. */
    Optional<String> defect(String target, boolean optimizing) {
        try {
            pipeline(target, optimizing, Map.of());
            return Optional.empty();
        } catch (CompilerFault | UsageException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Takes a lease, unless the generation has drained. */
    boolean acquire() {
        return leases.getAndUpdate(count -> count == 0 ? 0 : count + 1) != 0;
    }

    void release() {
        if (leases.decrementAndGet() == 0) {
            drained.complete(null);
        }
    }

    CompletableFuture<Void> drained() {
        return drained;
    }

    /** Makes the compiles that still hold a lease end at their next check. */
    void revoke(String reason) {
        revocation = reason;
    }

    void checkRevoked() {
        String reason = revocation;
        if (reason != null) {
            throw new CancellationException(reason);
        }
    }
}
