package shale.launcher.host;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.LoggerFactory;
import shale.ir.api.compiler.CompileThread;

/** Keeps new bundles from wiring to those that are on their way out, and uninstalls these when their time comes. */
final class Retirement implements ResolverHook {
    private final FrameworkWiring wiring;
    private final Set<Bundle> hidden = ConcurrentHashMap.newKeySet();
    private final ExecutorService thread = Executors.newSingleThreadExecutor(CompileThread::new);

    Retirement(BundleContext context) {
        this.wiring = context.getBundle().adapt(FrameworkWiring.class);
        context.registerService(ResolverHookFactory.class, triggers -> this, null);
    }

    /** The bundles, and all that are wired to them. */
    Collection<Bundle> dependents(List<Bundle> bundles) {
        return wiring.getDependencyClosure(bundles);
    }

    void hide(List<Bundle> bundles) {
        hidden.addAll(bundles);
    }

    boolean stays(Bundle bundle) {
        return !hidden.contains(bundle);
    }

    void reveal(List<Bundle> bundles) {
        bundles.forEach(hidden::remove);
    }

    /** Uninstalls and refreshes the bundles once nothing uses them, which frees their class loaders. */
    CompletableFuture<Void> uninstall(List<Bundle> bundles, CompletableFuture<Void> unused) {
        return bundles.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : unused.thenComposeAsync(nothing -> uninstallNow(bundles), thread);
    }

    private CompletableFuture<Void> uninstallNow(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            try {
                bundle.uninstall();
            } catch (BundleException e) {
                LoggerFactory.getLogger(Retirement.class).warn("Cannot uninstall {}", bundle, e);
            }
        }
        CompletableFuture<Void> refreshed = new CompletableFuture<>();
        wiring.refreshBundles(bundles, event -> {
            reveal(bundles);
            refreshed.complete(null);
        });
        return refreshed;
    }

    void close() {
        thread.shutdown();
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        candidates.removeIf(candidate -> hidden.contains(candidate.getRevision().getBundle()));
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        collisions.removeIf(collision -> hidden.contains(collision.getRevision().getBundle()));
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}
}
