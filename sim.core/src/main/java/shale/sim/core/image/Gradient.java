package shale.sim.core.image;

/** The change of normalized coordinates from one pixel to the next. In a cube, u and v run along the face. */
public record Gradient(float u, float v, float w) {}
