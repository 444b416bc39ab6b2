package shale.sim.core.raster;

/** Whose rules a draw follows. In both, row 0 lies at y = -1 and counter-clockwise triangles face the front. */
public enum Convention {
    /** Row 0 is the bottom, z is clipped from -w to w, and a primitive's last vertex is the provoking one. */
    OPENGL,
    /** Row 0 is the top, z is clipped from 0 to w, and the first vertex provokes. */
    VULKAN;

    /** Maps z over w to a depth, which is between 0 and 1 inside the clip volume. */
    double depth(double normalizedZ) {
        return this == OPENGL ? (normalizedZ + 1) / 2 : normalizedZ;
    }
}
