package shale.sim.core;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A triangle or point on the screen. Positions are in pixels, and may lie outside it. There is one sample a pixel, so
 * centre, centroid and sample positions are the same.
 */
@ProviderType
public interface Primitive {
    /** Returns vertex 0, 1 or 2. Vertex 0 is the provoking one, and a point has the same vertex thrice. */
    Vertex vertex(int index);

    int id();

    boolean isFrontFacing();

    /** Returns the perspective-correct weights at a position. */
    Barycentrics perspective(float x, float y);

    /** Returns the weights at a position that are linear on the screen. */
    Barycentrics linear(float x, float y);

    /** Returns z of {@code gl_FragCoord} at a position. */
    float depth(float x, float y);

    /** Returns w of {@code gl_FragCoord} at a position: one over the clip-space w. */
    float inverseW(float x, float y);

    /** Returns component 0 or 1 of {@code gl_PointCoord} at a position; 0 in a triangle. */
    float pointCoordinate(int component, float x, float y);
}
