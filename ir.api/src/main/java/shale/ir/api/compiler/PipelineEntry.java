package shale.ir.api.compiler;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.service.Phase;

/**
 * One service at its place in a pipeline.
 *
 * @param phase null for what stands outside the phases
 * @param enabled false if a setting or {@code -O0} switched it off
 * @param settings the value of each of its options, by the option's name
 * @param displaced where the services of the same name and a lower ranking come from
 */
public record PipelineEntry(
        Kind kind,
        String name,
        @Nullable Phase phase,
        Origin origin,
        boolean enabled,
        Map<String, String> settings,
        List<Origin> displaced) {

    /** The part that a service plays. */
    public enum Kind {
        FRONTEND,
        SIMPLIFIER,
        REWRITER,
        PASS,
        BACKEND
    }

    public PipelineEntry {
        settings = Map.copyOf(settings);
        displaced = List.copyOf(displaced);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + name + " of " + origin;
    }
}
