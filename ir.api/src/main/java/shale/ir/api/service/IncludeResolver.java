package shale.ir.api.service;

import java.io.IOException;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Finds the files that a source includes. */
@ConsumerType
@FunctionalInterface
public interface IncludeResolver {
    /** Finds nothing. */
    IncludeResolver NONE = (name, includer, angled) -> Optional.empty();

    /**
     * Finds one file. The same file must get the same name however it is reached.
     *
     * @param includer the name of the source that asks
     * @param angled whether the name stood in angle brackets, which skips the includer's own folder
     */
    Optional<Source> resolve(String name, String includer, boolean angled) throws IOException;
}
