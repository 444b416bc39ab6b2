package shale.sim.core.raster;

/** How a list of vertices forms primitives. */
public enum Topology {
    POINTS,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN;

    int primitives(int vertices) {
        return switch (this) {
            case POINTS -> vertices;
            case TRIANGLES -> vertices / 3;
            case TRIANGLE_STRIP, TRIANGLE_FAN -> vertices - 2;
        };
    }

    /** Returns a primitive's vertices in the order that gives its winding, the provoking one first. */
    int[] corners(int index, Convention convention) {
        boolean last = convention == Convention.OPENGL;
        int odd = index % 2;
        int base = 3 * index;
        return switch (this) {
            case POINTS -> new int[] {index, index, index};
            case TRIANGLES -> last ? new int[] {base + 2, base, base + 1} : new int[] {base, base + 1, base + 2};
            case TRIANGLE_STRIP ->
                last
                        ? new int[] {index + 2, index + odd, index + 1 - odd}
                        : new int[] {index, index + 1 + odd, index + 2 - odd};
            case TRIANGLE_FAN -> last ? new int[] {index + 2, 0, index + 1} : new int[] {index + 1, index + 2, 0};
        };
    }
}
