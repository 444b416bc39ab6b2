package shale.itest;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.type.BaseType;

/** A kernel that applies one opcode to samples. */
final class OpcodeKernel {
    /** Where the operands come from, which decides the instructions that a backend uses. */
    enum Supply {
        /** One sample for each lane. */
        DIVERGENT,
        /** One sample for each workgroup. */
        UNIFORM,
        /** Straight-line code for all samples, with some or all of the operands as constants. */
        CONSTANT
    }

    private final OpcodeCase subject;
    private final KernelText text = new KernelText();

    private OpcodeKernel(OpcodeCase subject) {
        this.subject = subject;
    }

    static String text(OpcodeCase subject, Supply supply, List<long[][]> samples) {
        OpcodeKernel kernel = new OpcodeKernel(subject);
        KernelText text = kernel.text;
        String start = text.sampleOf(supply == Supply.UNIFORM ? "workgroup_id" : "local_invocation_id");
        if (supply != Supply.CONSTANT) {
            kernel.apply(start, samples.get(0), 0);
            return text.finish(supply == Supply.UNIFORM ? 1 : samples.size(), subject.mode());
        }
        // Both lanes read zero from past the samples and so do the same, but a compiler cannot know that.
        String zero = text.load(text.add(start, samples.size() * KernelText.STRIDE), Integer.SIZE, false);
        for (int sample = 0; sample < samples.size(); sample++) {
            kernel.apply(text.add(zero, sample * KernelText.STRIDE), samples.get(sample), sample + 1);
        }
        return text.finish(2, subject.mode());
    }

    /** Each set bit of {@code constants} makes one operand a constant. */
    private void apply(String start, long[][] sample, int constants) {
        StringJoiner operands = new StringJoiner(", ");
        int word = 0;
        for (int index = 0; index < sample.length; index++) {
            OperandType place = subject.opcode().operand(index);
            int size = subject.sizeOf(place);
            List<String> components = new ArrayList<>();
            for (long bits : sample[index]) {
                boolean bool = size == 1 || place.base() == BaseType.BOOL;
                components.add(
                        (constants >> index & 1) != 0
                                ? KernelText.literal(bits, size)
                                : text.load(text.add(start, word), size, bool));
                word++;
            }
            operands.add(text.vector(components, size));
        }
        int size = subject.sizeOf(subject.opcode().result());
        int width = subject.widthOf(subject.opcode().result());
        text.store(start, text.emit(size, width, "exact " + subject.opcode() + " " + operands), size, width);
    }
}
