package shale.pipeline;

import java.util.Objects;
import java.util.function.Supplier;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.Origin;

/**
 * A service with what the registry says about it.
 *
 * @param id the service's id, which is lower for an older one
 */
record Registered(Object service, long id, int ranking, long bundle, Origin origin) implements Comparable<Registered> {
    /** The highest ranking comes first. Between equals, a plug-in beats Shale's own, and then the older one wins. */
    @Override
    public int compareTo(Registered other) {
        if (ranking != other.ranking) {
            return Integer.compare(other.ranking, ranking);
        }
        int byOrigin = Boolean.compare(other.origin.thirdParty(), origin.thirdParty());
        return byOrigin != 0 ? byOrigin : Long.compare(id, other.id);
    }

    /** Asks the service to describe itself, and blames its bundle if that fails. */
    <T> T ask(Supplier<T> question) {
        try {
            return Objects.requireNonNull(question.get(), "the answer is null");
        } catch (RuntimeException | LinkageError e) {
            throw new CompilerFault(
                    service.getClass().getName() + " of " + origin + " cannot describe itself: " + e, e);
        }
    }
}
