package shale.isa.gcn.abi;

import java.util.List;
import shale.isa.gcn.Chip;

/**
 * Everything about a compiled stage but its bytes.
 *
 * @param instructionBytes the length of the instructions, without the constant data after them
 * @param floatMode the MODE register at the start; see {@link FloatMode}
 * @param arguments what the SGPRs hold at the start, from s0 up with no gaps: user data, then system values
 * @param descriptors the layout of the descriptor sets
 */
public record Launch(
        Chip chip,
        int instructionBytes,
        Resources resources,
        int floatMode,
        List<Argument> arguments,
        List<DescriptorRange> descriptors,
        StageSettings stage) {

    /** The most SGPRs that user data can fill. */
    public static final int USER_SGPRS = 16;

    /** The entries of the table of sample positions. */
    public static final int MAX_SAMPLES = 16;

    public Launch {
        arguments = List.copyOf(arguments);
        descriptors = List.copyOf(descriptors);
    }

    /** The high half of every 32-bit pointer. Addresses have 48 bits, sign-extended. */
    public static int pointerHigh(Chip chip) {
        return chip == Chip.GFX900 ? 0xffff8000 : 0;
    }

    /**
     * What a wave occupies.
     *
     * @param sgprs the number of SGPRs from s0 up, not counting vcc and flat_scratch
     * @param ldsBytes shared memory for each workgroup
     * @param scratchBytes private memory for each lane
     */
    public record Resources(int sgprs, int vgprs, int ldsBytes, int scratchBytes) {}
}
