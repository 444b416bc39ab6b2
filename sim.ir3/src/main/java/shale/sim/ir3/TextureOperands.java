package shale.sim.ir3;

import org.jspecify.annotations.Nullable;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Texture;

/**
 * The layout of a category 5 instruction's two runs of registers. The first has two or three axes, then the depth to
 * compare with, the layer and the sample; for gradients it is padded to four and they follow. The second has the offsets,
 * then the level or bias.
 */
record TextureOperands(Decoded instruction) {
    private static final int GRADIENTS_START = 4;

    boolean hasSampler() {
        return instruction.format() == Format.SAMPLE || instruction.format() == Format.SAMPLE_LEVEL;
    }

    boolean areHalves() {
        return !instruction.has(Texture.FULL);
    }

    boolean hasGradients() {
        return instruction.op() == Ir3Op.SAMGQ || instruction.op().name().startsWith("SAMGP");
    }

    Texture.@Nullable Mode mode() {
        return instruction.has(Texture.EXTENDED) ? Texture.Mode.values()[instruction.get(Texture.MODE)] : null;
    }

    int axes() {
        return instruction.has(Texture.THREE_DIMENSIONS) ? 3 : 2;
    }

    int reference() {
        return axes();
    }

    int layer() {
        return reference() + instruction.get(Texture.SHADOW);
    }

    int sample() {
        return layer() + instruction.get(Texture.ARRAY);
    }

    int gradient(int direction) {
        return Math.max(GRADIENTS_START, sample()) + direction * axes();
    }

    int coordinateCount() {
        return switch (instruction.format()) {
            case QUERY -> 0;
            case SAMPLE, SAMPLE_LEVEL ->
                hasGradients() ? gradient(2) : sample() + (instruction.op() == Ir3Op.ISAMM ? 1 : 0);
            case DERIVATIVE, UNTYPED_DERIVATIVE ->
                Integer.SIZE - Integer.numberOfLeadingZeros(instruction.get(Texture.WRITE_MASK));
            default -> 1;
        };
    }

    int level() {
        return instruction.has(Texture.OFFSET) ? axes() : 0;
    }

    int extraCount() {
        return level()
                + (instruction.format() == Format.SAMPLE_LEVEL || instruction.format() == Format.QUAD_BROADCAST
                        ? 1
                        : 0);
    }
}
