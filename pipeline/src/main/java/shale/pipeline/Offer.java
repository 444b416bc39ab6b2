package shale.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.Origin;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Phase;

/**
 * A service under its name.
 *
 * @param displaced the origins of the services of that name which it outranks
 */
record Offer<T>(String name, T service, Registered registered, List<Origin> displaced) {
    /** Keeps the first offer of each name, in their order. */
    static <T> List<Offer<T>> winners(List<Offer<T>> bestFirst) {
        Map<String, Offer<T>> winners = new LinkedHashMap<>();
        for (Offer<T> offer : bestFirst) {
            Offer<T> winner = winners.get(offer.name);
            winners.put(offer.name, winner == null ? offer : winner.displacing(offer));
        }
        return List.copyOf(winners.values());
    }

    private Offer<T> displacing(Offer<T> loser) {
        List<Origin> losers = new ArrayList<>(displaced);
        losers.add(loser.registered.origin());
        return new Offer<>(name, service, registered, losers);
    }

    Slot<T> place(PipelineEntry.Kind kind, @Nullable Phase phase, boolean enabled, Map<String, String> settings) {
        return new Slot<>(
                service, new PipelineEntry(kind, name, phase, registered.origin(), enabled, settings, displaced));
    }
}
