package shale.sim.gcn.memory;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.sim.core.image.Coordinates;
import shale.sim.core.image.Gradient;
import shale.sim.core.image.Image;
import shale.sim.core.image.Lookup;
import shale.sim.core.image.Offset;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;
import shale.sim.gcn.alu.Bits;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;

/** One run of an instruction that samples, gathers or asks for a level: reads the address and makes the lookups. */
final class Sampling {
    /** A cube's third coordinate is the face plus this many times the layer. */
    private static final int CUBE_LAYER = 8;

    private static final int OFFSET_BITS = 6;

    private final Instruction instruction;
    private final Opcode opcode;
    private final VectorFile vectors;
    private final Image image;
    private final Sampler sampler;
    private final int dimensions;
    private final int bias;
    private final int reference;
    private final int gradients;
    private final int coordinates;
    private final int level;

    /** gfx803 gathers integers from the nearest texel on, which is as if the place were half a texel further. */
    private final float drift;

    Sampling(Instruction instruction, VectorFile vectors, Image image, Sampler sampler, DescriptorSets sets) {
        this.instruction = instruction;
        this.opcode = instruction.opcode();
        this.vectors = vectors;
        this.image = image;
        this.sampler = sampler;
        dimensions = sets.dimensions(image);
        drift = sets.chip() == Chip.GFX803
                        && ImageAddress.isGather(opcode)
                        && image.format().isInteger()
                ? 0.5f
                : 0;
        bias = instruction.get(Field.SRC0) + (ImageAddress.hasOffsets(opcode) ? 1 : 0);
        reference = bias + (ImageAddress.hasBias(opcode) ? 1 : 0);
        gradients = reference + (ImageAddress.hasReference(opcode) ? 1 : 0);
        coordinates = gradients + (ImageAddress.hasGradients(opcode) ? 2 * dimensions : 0);
        level = coordinates + dimensions + (hasLayer() ? 1 : 0);
    }

    private boolean hasLayer() {
        // The level of an array does not depend on the layer, which may then be left out.
        return image.shape() == Shape.CUBE
                || (instruction.has(Field.ARRAY) && image.shape() != Shape.VOLUME && opcode != Opcode.IMAGE_GET_LOD);
    }

    /**
     * The lanes whose result depends on an undefined register, their own or a neighbour's. A neighbour that has diverged
     * does not count: sampling there is the shader's mistake, not the compiler's.
     */
    long undefined(long diverged) {
        int first = instruction.get(Field.SRC0);
        long own = vectors.undefined(
                first, level - first + (ImageAddress.hasLevel(opcode) || ImageAddress.hasClamp(opcode) ? 1 : 0));
        return ImageAddress.usesQuad(opcode) && levelMatters()
                ? own | Lanes.wholeQuads(vectors.undefined(coordinates, dimensions) & ~diverged)
                : own;
    }

    private boolean levelMatters() {
        return opcode == Opcode.IMAGE_GET_LOD
                || (!ImageAddress.isGather(opcode)
                        && (image.levels() > 1 || sampler.minification() != sampler.magnification()));
    }

    Texel read(int lane) {
        Lookup lookup = new Lookup(image, sampler, coordinates(lane));
        if (ImageAddress.hasOffsets(opcode)) {
            int packed = vectors.lanes(instruction.get(Field.SRC0))[lane];
            lookup.offset(new Offset(offset(packed, 0), offset(packed, 1), offset(packed, 2)));
        }
        if (ImageAddress.hasReference(opcode)) {
            lookup.compare(value(reference, lane));
        }
        if (ImageAddress.isGather(opcode)) {
            return lookup.gather(Integer.numberOfTrailingZeros(instruction.get(Field.MASK)));
        }
        float detail = levelMatters() ? levelOfDetail(lane) : 0;
        return opcode == Opcode.IMAGE_GET_LOD
                ? Texel.of(lookup.level(detail), detail + sampler.bias(), 0, 0)
                : lookup.sample(detail);
    }

    private static int offset(int packed, int axis) {
        return (int) Bits.signed(packed >> Byte.SIZE * axis, OFFSET_BITS);
    }

    private float levelOfDetail(int lane) {
        if (ImageAddress.hasLevel(opcode)) {
            return value(level, lane);
        }
        float detail = 0;
        if (ImageAddress.hasGradients(opcode)) {
            detail = image.levelOfDetail(gradient(gradients, lane), gradient(gradients + dimensions, lane));
        } else if (ImageAddress.usesQuad(opcode)) {
            int corner = lane & ~3;
            detail = image.levelOfDetail(coordinates(corner), coordinates(corner + 1), coordinates(corner + 2));
        }
        if (ImageAddress.hasBias(opcode)) {
            detail += value(bias, lane);
        }
        return ImageAddress.hasClamp(opcode) ? Math.max(detail, value(level, lane) - sampler.bias()) : detail;
    }

    private Gradient gradient(int first, int lane) {
        return new Gradient(axis(first, 0, lane), axis(first, 1, lane), axis(first, 2, lane));
    }

    /** The hardware truncates a layer, and wants the coordinates on a cube's face to run from 1 to 2. */
    private Coordinates coordinates(int lane) {
        float u = axis(coordinates, 0, lane) + drift / image.width(0);
        float v = axis(coordinates, 1, lane) + drift / image.height(0);
        int layer = hasLayer() ? (int) value(level - 1, lane) : 0;
        if (image.shape() == Shape.CUBE) {
            return new Coordinates(u - 1, v - 1, Math.floorMod(layer, CUBE_LAYER), Math.floorDiv(layer, CUBE_LAYER));
        }
        return new Coordinates(u, v, axis(coordinates, 2, lane), layer);
    }

    private float axis(int first, int axis, int lane) {
        if (axis >= dimensions) {
            return 0;
        }
        int size = !instruction.has(Field.UNNORMALIZED) ? 1 : axis == 0 ? image.width(0) : image.height(0);
        return value(first + axis, lane) / size;
    }

    private float value(int register, int lane) {
        return Float.intBitsToFloat(vectors.lanes(register)[lane]);
    }
}
