package shale.ir.api;

/** A set of invocations, from none to all. */
public enum Scope {
    NONE,
    SUBGROUP,
    WORKGROUP,
    DEVICE
}
