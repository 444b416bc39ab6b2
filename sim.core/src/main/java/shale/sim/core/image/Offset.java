package shale.sim.core.image;

/** Whole texels added to a lookup's position. */
public record Offset(int x, int y, int z) {
    public static final Offset NONE = new Offset(0, 0, 0);
}
