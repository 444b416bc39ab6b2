package shale.ir.api.compiler;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** Lets whoever installs bundles exchange several of them as one change. Bundles are named by their ids. */
@ProviderType
public interface Deployment {
    /** Keeps the services of a plug-in that is about to start out of every pipeline, until it is published. */
    void withhold(long bundle);

    /**
     * Checks every target's pipeline with one set of bundles in place of another, and publishes the result.
     *
     * @return completes when no compile uses the retired bundles any more, and they can be uninstalled
     * @throws CompilerFault with the reason if the change is refused; the pipelines then stay as they were
     */
    CompletableFuture<Void> publish(Set<Long> added, Set<Long> retired);
}
