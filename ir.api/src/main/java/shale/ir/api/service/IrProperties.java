package shale.ir.api.service;

/** Properties of the IR that the shipped passes provide and that passes and targets can require. */
public final class IrProperties {
    /** No specialization constant is symbolic, in values, array lengths or the workgroup size. */
    public static final String SPECIALIZED = "specialized";

    /** Inputs and outputs are 32-bit scalar slots, and each output is stored once, at the end of the shader. */
    public static final String IO_SLOTS = "io-slots";

    /** Phis and operations are scalar. Vectors only leave intrinsics through swizzles and enter them by {@code vec}. */
    public static final String SCALAR = "scalar";

    /** No deref is left: memory is reached by byte offsets and addresses. */
    public static final String OFFSETS = "offsets";

    /** Every operation is one that {@link Target#isNative} accepts. */
    public static final String NATIVE_OPERATIONS = "native-operations";

    /** Code has been copied, moved or merged to suit a machine's registers and memory. */
    public static final String TUNED = "tuned";

    private IrProperties() {}
}
