package shale.backend.gcn.mir;

import shale.backend.common.mir.RegisterClass;

/**
 * The kind of a value that comes out of an {@code if} or goes round or out of a loop.
 *
 * @param perLane whether it is a lane mask of which each lane brings its own bit
 */
public record Merge(RegisterClass registerClass, boolean perLane) {
    /** A divergent boolean. */
    public static final Merge LANE_MASK = new Merge(Registers.LANE_MASK, true);

    /** VGPRs, or SGPRs that all lanes agree on. */
    public static Merge of(RegisterClass registerClass) {
        return new Merge(registerClass, false);
    }
}
