package shale.sim.core.raster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.sim.core.image.Image;

/**
 * Where and how a draw writes. The viewport is the whole colour image.
 *
 * @param color receives colour output 0, unblended
 * @param depth if present, a fragment must be nearer than its first channel, which it then replaces
 * @param clipPlanes a bit for each clip distance that is enabled
 * @param observed the only pixels that will be read; others may be left as they are, unless the shader writes memory
 */
public record DrawState(
        Convention convention, Image color, @Nullable Image depth, int clipPlanes, List<Region> observed) {
    /** Returns the state that draws to all of an image, with no depth test and every clip distance. */
    public static DrawState of(Convention convention, Image color) {
        return new DrawState(convention, color, null, -1, List.of(Region.of(color)));
    }
}
