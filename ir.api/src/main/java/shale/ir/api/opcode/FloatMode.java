package shale.ir.api.opcode;

/**
 * What a shader demands of floats of one size. What it does not demand, an implementation may still give.
 *
 * @param denormals whether denormals must survive; otherwise any operand or result may be flushed to zero
 * @param specials whether NaNs, infinities and signed zeros must survive in operations that are not exact, too
 */
public record FloatMode(Rounding rounding, boolean denormals, boolean specials) {
    /** What Vulkan allows when a shader asks for nothing. */
    public static final FloatMode DEFAULT = new FloatMode(Rounding.NEAREST_EVEN, false, false);
}
