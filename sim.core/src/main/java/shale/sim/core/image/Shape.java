package shale.sim.core.image;

/** How an image's texels are arranged. Every shape but a volume can have several layers. */
public enum Shape {
    /** One dimension; texel buffers too. */
    LINE(1),
    PLANE(2),
    VOLUME(3),
    /** Six layers a cube, in the order +X, -X, +Y, -Y, +Z, -Z. */
    CUBE(2);

    private final int axes;

    Shape(int axes) {
        this.axes = axes;
    }

    /** Returns the number of axes along which texels are filtered. */
    public int axes() {
        return axes;
    }
}
