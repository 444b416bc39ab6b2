package shale.ir.api.build;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which lanes reach a point.
 *
 * @param live whether some are to run what comes next
 * @param leaving the regions whose ends the others are skipping to
 */
record Flow(boolean live, List<Region> leaving) {
    static final Flow LIVE = new Flow(true, List.of());
    static final Flow NONE = new Flow(false, List.of());

    boolean isReached() {
        return live || !leaving.isEmpty();
    }

    boolean isAllLive() {
        return live && leaving.isEmpty();
    }

    boolean isAllLeaving() {
        return !live && !leaving.isEmpty();
    }

    Flow join(Flow other) {
        if (leaving.isEmpty() || other.leaving.isEmpty()) {
            return new Flow(live || other.live, leaving.isEmpty() ? other.leaving : leaving);
        }
        Set<Region> all = new LinkedHashSet<>(leaving);
        all.addAll(other.leaving);
        return new Flow(live || other.live, List.copyOf(all));
    }

    /** The flow at the end of a region, where the lanes that left it are live again. */
    Flow atEndOf(Region region) {
        return leaving.contains(region) ? new Flow(true, without(region).leaving) : this;
    }

    Flow without(Region region) {
        List<Region> others = new ArrayList<>(leaving);
        others.remove(region);
        return new Flow(live, others);
    }
}
