package shale.ir.api.opcode;

/** How a float result that is not representable is rounded. */
public enum Rounding {
    NEAREST_EVEN,
    TOWARD_ZERO
}
