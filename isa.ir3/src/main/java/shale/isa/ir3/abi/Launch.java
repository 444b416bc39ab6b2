package shale.isa.ir3.abi;

import java.util.List;
import java.util.Map;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement;
import shale.ir.api.Stage;
import shale.isa.ir3.Registers;

/**
 * How one stage is set up. Registers and constants are numbered as in {@link Registers}.
 *
 * @param registerVectors the vectors of full registers that each lane has; half registers alias them
 * @param immediates constants that the driver uploads as they are
 * @param pushConstants push constants that the driver copies to the constant file
 * @param descriptors where in its set each binding's descriptors are
 * @param constantData what {@code ldc} reads from uniform buffer 0 when it is not bindless
 * @param inputs what the hardware or the driver puts in registers and constants before the first instruction
 * @param outputs what the hardware takes from registers at {@code end}
 * @param varyings for each position that {@code bary.f} and {@code flat.b} can name, what it reads
 */
public record Launch(
        Chip chip,
        Stage stage,
        int registerVectors,
        List<Integer> workgroupSize,
        int sharedBytes,
        int privateBytes,
        Map<Integer, Integer> immediates,
        List<PushRange> pushConstants,
        List<DescriptorRange> descriptors,
        byte[] constantData,
        List<Input> inputs,
        List<Output> outputs,
        List<Signal> varyings) {
    /** Words from a byte offset in the push constants, to a constant and those after it. */
    public record PushRange(int offset, int words, int constant) {}

    /**
     * The descriptors of one binding.
     *
     * @param count the length of the array; 0 if it has no size and ends its set
     * @param stride the indices that each element takes: 2 for a combined image and sampler, whose sampler is second
     */
    public record DescriptorRange(int set, int binding, int firstIndex, int count, int stride) {}

    /** One 32-bit value that crosses the shader's boundary. */
    public sealed interface Signal {}

    /** A component of a built-in. A boolean is 0 or 1. */
    public record BuiltInSignal(BuiltIn builtIn, int component) implements Signal {}

    /** A component of an attribute, a varying or a colour: {@code 4 * location + component}. */
    public record SlotSignal(int slot) implements Signal {}

    /** Component 0 or 1 of the pair of weights that {@code bary.f} takes. */
    public record Weight(boolean perspective, Placement.Sampling sampling, int component) implements Signal {}

    /**
     * One channel of a sample that the hardware takes before a fragment shader starts, and that (sy) waits for. The
     * perspective weights at the centre must then arrive in r0.x.
     *
     * @param slot the first of the two varyings that are its coordinates
     */
    public record Prefetch(int slot, int set, int texture, int sampler, int channel) implements Signal {}

    /** A value in a register, which may be a shared one, or else in a constant. */
    public record Input(Signal signal, boolean constant, int number) {}

    /** A value in a full register. */
    public record Output(Signal signal, int register) {}
}
