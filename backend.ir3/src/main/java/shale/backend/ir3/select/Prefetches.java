package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;
import shale.isa.ir3.abi.Launch;

/**
 * Finds the samples that the hardware can take before a fragment shader starts: plain ones, of a fixed 2D texture, at
 * two adjacent varyings. Their results arrive like any other input.
 */
final class Prefetches {
    private static final int MAX_COUNT = 4;
    private static final int PLAIN_OPERANDS = 3;

    private final List<Intrinsic> samples = new ArrayList<>();

    Prefetches(Shader shader) {
        for (Instruction instruction : shader.body()) {
            if (shader.stage() != Stage.FRAGMENT || instruction instanceof Construct || samples.size() == MAX_COUNT) {
                break;
            }
            if (instruction instanceof Intrinsic sample && sample.is(IntrinsicOp.SAMPLE) && qualifies(sample)) {
                samples.add(sample);
            }
        }
    }

    boolean isEmpty() {
        return samples.isEmpty();
    }

    boolean contains(Intrinsic sample) {
        return samples.contains(sample);
    }

    private static boolean qualifies(Intrinsic sample) {
        Intrinsic image = (Intrinsic) sample.operand(Role.RESOURCE);
        Intrinsic sampler = (Intrinsic) sample.operand(Role.SAMPLER);
        return sample.operandCount() == PLAIN_OPERANDS
                && sample.isUsed()
                && sample.bitSize() == Integer.SIZE
                && sample.image().dimension() == Type.Dimension.D2
                && !sample.image().arrayed()
                && image.operand(Role.INDEX) instanceof Constant
                && sampler.operand(Role.INDEX) instanceof Constant
                && set(image) == set(sampler)
                && sample.operand(Role.COORDINATE) instanceof Operation vector
                && vector.is(Op.VEC)
                && slot(vector.operand(0)) >= 0
                && slot(vector.operand(1)) == slot(vector.operand(0)) + 1;
    }

    private static int set(Intrinsic resource) {
        return ((Placement.Descriptor) resource.variable().placement()).set();
    }

    /** The slot of an input that is interpolated in the default way, or -1. */
    private static int slot(Value coordinate) {
        return coordinate instanceof Intrinsic load
                        && load.is(IntrinsicOp.LOAD_INPUT)
                        && load.get(Attribute.INTERPOLATION) == Placement.Interpolation.SMOOTH.ordinal()
                        && load.get(Attribute.SAMPLING) == Placement.Sampling.CENTER.ordinal()
                ? 4 * Inputs.location(load) + load.get(Attribute.COMPONENT)
                : -1;
    }

    static Operand[] select(Intrinsic sample, Emitter emit, Inputs inputs, Descriptors descriptors) {
        int slot = slot(((Operation) sample.operand(Role.COORDINATE)).operand(0));
        int set = set((Intrinsic) sample.operand(Role.RESOURCE));
        int texture = descriptors.fixedIndex(sample, Role.RESOURCE);
        int sampler = descriptors.fixedIndex(sample, Role.SAMPLER);
        List<Launch.Signal> channels = new ArrayList<>();
        for (int channel = 0; sample.usedComponents() >> channel != 0; channel++) {
            channels.add(new Launch.Prefetch(slot, set, texture, sampler, channel));
        }
        Operand[] words = Arrays.copyOf(emit.parts(inputs.vector(channels), FULL), sample.width());
        Arrays.fill(words, channels.size(), words.length, Emitter.ZERO);
        return words;
    }
}
