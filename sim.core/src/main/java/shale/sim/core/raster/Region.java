package shale.sim.core.raster;

import shale.sim.core.image.Image;

/** The pixels from {@code left} and {@code low} up to, but not including, {@code right} and {@code high}. */
public record Region(int left, int low, int right, int high) {
    static final Region EMPTY = new Region(0, 0, 0, 0);

    /** Returns all of an image's first level. */
    public static Region of(Image image) {
        return new Region(0, 0, image.width(0), image.height(0));
    }

    /** Returns the pixels that a rectangle of positions touches. */
    static Region around(double left, double low, double right, double high) {
        return new Region((int) Math.floor(left), (int) Math.floor(low), (int) Math.ceil(right), (int) Math.ceil(high));
    }

    public boolean isEmpty() {
        return left >= right || low >= high;
    }

    public Region intersection(Region other) {
        return new Region(
                Math.max(left, other.left),
                Math.max(low, other.low),
                Math.min(right, other.right),
                Math.min(high, other.high));
    }

    /** Returns the smallest region that holds both. */
    Region hull(Region other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Region(
                Math.min(left, other.left),
                Math.min(low, other.low),
                Math.max(right, other.right),
                Math.max(high, other.high));
    }

    boolean contains(int x, int y) {
        return x >= left && x < right && y >= low && y < high;
    }
}
