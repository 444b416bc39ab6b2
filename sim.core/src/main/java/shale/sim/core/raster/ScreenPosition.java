package shale.sim.core.raster;

import shale.sim.core.Slots;
import shale.sim.core.Vertex;
import shale.sim.core.image.Image;

/**
 * A vertex's homogeneous position with x and y in pixels, scaled so that w is 1, 0 or -1.
 *
 * @param scale what the clip-space position was multiplied by
 */
record ScreenPosition(double x, double y, double z, double w, double scale) {
    /** Hardware snaps vertices to this many steps a pixel, which decides the pixels whose centres lie on an edge. */
    private static final double SUBPIXELS = 256;

    static ScreenPosition of(Vertex vertex, Image viewport) {
        Slots outputs = vertex.builtIns();
        double w = outputs.getFloat(Vertex.POSITION + 3);
        double scale = w == 0 ? 1 : 1 / Math.abs(w);
        double x = (outputs.getFloat(Vertex.POSITION) + w) * scale * viewport.width(0) / 2;
        double y = (outputs.getFloat(Vertex.POSITION + 1) + w) * scale * viewport.height(0) / 2;
        double z = outputs.getFloat(Vertex.POSITION + 2) / (w == 0 ? 1 : Math.abs(w));
        return new ScreenPosition(snap(x), snap(y), z, Math.signum(w), scale);
    }

    private static double snap(double pixels) {
        return Math.rint(pixels * SUBPIXELS) / SUBPIXELS;
    }
}
