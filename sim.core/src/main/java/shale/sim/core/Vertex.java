package shale.sim.core;

import shale.ir.api.BuiltIn;

/**
 * One invocation of a vertex shader. The host fills the attributes and the shader the rest.
 *
 * @param attributes four 32-bit components a location, already converted from their format
 * @param builtIns the outputs that the rasterizer reads, at the slots named here
 */
public record Vertex(int index, int instance, Slots attributes, Slots builtIns, Slots varyings) {
    /** The first of four slots: x, y, z and w in clip space. */
    public static final int POSITION = 0;

    public static final int POINT_SIZE = 4;
    public static final int LAYER = 5;
    public static final int VIEWPORT = 6;

    /** The first of {@link #DISTANCES} slots. */
    public static final int CLIP_DISTANCE = 8;

    /** The first of {@link #DISTANCES} slots. */
    public static final int CULL_DISTANCE = 16;

    /** The most clip distances, and the most cull distances. */
    public static final int DISTANCES = 8;

    /** Returns the first slot of a built-in output in {@link #builtIns}. */
    public static int slotOf(BuiltIn output) {
        return switch (output) {
            case POSITION -> POSITION;
            case POINT_SIZE -> POINT_SIZE;
            case LAYER -> LAYER;
            case VIEWPORT_INDEX -> VIEWPORT;
            case CLIP_DISTANCE -> CLIP_DISTANCE;
            case CULL_DISTANCE -> CULL_DISTANCE;
            default -> throw new IllegalArgumentException(output + " is not an output of a vertex");
        };
    }

    public Vertex(int index, int instance) {
        this(index, instance, new Slots(), new Slots(), new Slots());
    }
}
