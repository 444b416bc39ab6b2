package shale.sim.core;

/** The weights of a primitive's vertices 1 and 2 at some point. Vertex 0 has the rest. */
public record Barycentrics(float i, float j) {
    /** Interpolates as hardware does, in two multiply-adds from the first value. */
    public float interpolate(float first, float second, float third) {
        return Math.fma(j, third - first, Math.fma(i, second - first, first));
    }
}
