package shale.sim.core;

import java.util.OptionalDouble;

/** One invocation of a fragment shader, on the pixel whose centre is at {@code (x + 0.5, y + 0.5)}. */
public final class Fragment {
    private final int x;
    private final int y;
    private final float coordinateX;
    private final float coordinateY;
    private final Slots colors = new Slots();
    private boolean live;
    private OptionalDouble depth = OptionalDouble.empty();

    /** Creates a fragment. One that the primitive does not cover is a helper, which only serves derivatives. */
    public Fragment(int x, int y, boolean covered) {
        this(x, y, covered, x + 0.5f, y + 0.5f);
    }

    /** Creates a fragment for a shader that counts {@code gl_FragCoord} from another origin than the framebuffer's. */
    public Fragment(int x, int y, boolean covered, float coordinateX, float coordinateY) {
        this.coordinateX = coordinateX;
        this.coordinateY = coordinateY;
        this.x = x;
        this.y = y;
        this.live = covered;
    }

    public int x() {
        return x;
    }

    public int y() {
        return y;
    }

    /** Returns a component of {@code gl_FragCoord}. */
    public float coordinate(int component, Primitive primitive) {
        return switch (component) {
            case 0 -> coordinateX;
            case 1 -> coordinateY;
            case 2 -> primitive.depth(x + 0.5f, y + 0.5f);
            default -> primitive.inverseW(x + 0.5f, y + 0.5f);
        };
    }

    /** Returns whether the pixel is covered and not discarded. Otherwise the lane must not write to memory. */
    public boolean isLive() {
        return live;
    }

    /** Drops the fragment, as discarding, demoting, or clearing its one sample from the mask does. */
    public void discard() {
        live = false;
    }

    /** Returns the colour outputs, four 32-bit components a location. */
    public Slots colors() {
        return colors;
    }

    /** Returns the depth that the shader wrote, if it did. */
    public OptionalDouble depth() {
        return depth;
    }

    public void setDepth(float value) {
        depth = OptionalDouble.of(value);
    }
}
