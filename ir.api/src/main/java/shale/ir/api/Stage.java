package shale.ir.api;

/** The shader stages, in pipeline order. */
public enum Stage {
    VERTEX,
    FRAGMENT,
    COMPUTE
}
