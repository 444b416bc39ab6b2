package shale.sim.ir3;

import shale.ir.api.Stage;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Field;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Registers;
import shale.isa.ir3.Texture;
import shale.sim.core.Binding;
import shale.sim.core.Executable;
import shale.sim.core.image.Coordinates;
import shale.sim.core.image.CubeMap;
import shale.sim.core.image.Gradient;
import shale.sim.core.image.Image;
import shale.sim.core.image.Lookup;
import shale.sim.core.image.Offset;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/** Executes category 5. Every lane's result is found before any is written, since lanes read each other's registers. */
final class TextureUnit {
    private static final int SET_BITS = 3;
    private static final int LEVEL_FRACTION = 256;

    private final Wave wave;
    private final RegisterFile registers;

    TextureUnit(Wave wave) {
        this.wave = wave;
        registers = wave.registers;
    }

    static void deliver(RegisterFile registers, Decoded instruction, int lane, Texel texel, DataType type, int mask) {
        for (int i = 0; i < 4; i++) {
            if ((mask >> i & 1) != 0) {
                int bits = type == DataType.F16 ? (int) Floats.bits(texel.value(i), 16) : texel.bits(i);
                registers.set(instruction.get(Common.DESTINATION) + i, type.isHalf(), lane, bits, instruction);
            }
        }
    }

    static int widened(int bits, DataType type) {
        return type == DataType.F16
                ? Float.floatToRawIntBits((float) Floats.value(bits, 16))
                : type.isSigned() ? (int) Bits.signed(bits, type.bitSize()) : bits;
    }

    void execute(Decoded instruction) {
        TextureOperands operands = new TextureOperands(instruction);
        if (!operands.hasSampler()
                && instruction.format() != Format.QUERY
                && instruction.format() != Format.QUERY_LEVEL) {
            new LaneExchange(wave, instruction).execute();
            return;
        }
        Texel[] results = new Texel[Executable.LANES];
        Wave.forEach(wave.active, lane -> results[lane] = read(operands, lane));
        Wave.forEach(
                wave.active,
                lane -> deliver(
                        registers,
                        instruction,
                        lane,
                        results[lane],
                        instruction.type(Texture.TYPE),
                        instruction.get(Texture.WRITE_MASK)));
    }

    private Texel read(TextureOperands operands, int lane) {
        Decoded instruction = operands.instruction();
        Image image = wave.device.images().get(binding(operands, lane, false));
        return switch (instruction.op()) {
            case GETBUF -> new Texel(image.width(0), 0, 0, 0);
            case GETINFO -> new Texel(0, 0, image.levels(), image.samples());
            case GETSIZE -> {
                int level =
                        Math.max(0, Math.min(image.levels() - 1, integer(instruction, Texture.COORDINATES, 0, lane)));
                yield new Texel(
                        image.width(level), image.height(level), image.depthOrLayers(level), image.depthOrLayers(0));
            }
            case ISAM, ISAML, ISAMM -> fetch(operands, image, lane);
            case GETPOS -> throw instruction.fault("is not simulated");
            default -> sample(operands, image, lane);
        };
    }

    private Binding binding(TextureOperands operands, int lane, boolean sampler) {
        Decoded instruction = operands.instruction();
        Texture.Mode mode = operands.mode();
        if (mode == null || !mode.isBindless()) {
            throw instruction.fault("is not bindless");
        }
        int a1 = mode.usesA1() ? registers.use(Registers.A1, true, lane, instruction) : 0;
        int set = sampler && mode.usesA1() ? (int) Bits.truncate(a1, SET_BITS) : instruction.get(Texture.BASE);
        int index;
        if (mode.isIndirect()) {
            index = wave.index(
                    instruction.get(Texture.INDICES) + (sampler ? 1 : 0), lane, mode.isNonUniform(), instruction);
        } else if (mode.usesA1()) {
            index = sampler ? instruction.get(Texture.INDICES) : a1 >> SET_BITS;
        } else {
            index = instruction.get(sampler ? Texture.SAMPLER : Texture.TEXTURE);
        }
        return wave.binding(set, index, instruction);
    }

    private Texel fetch(TextureOperands operands, Image image, int lane) {
        Decoded instruction = operands.instruction();
        Offset offset = offset(operands, lane);
        int slice = instruction.has(Texture.ARRAY)
                ? integer(instruction, Texture.COORDINATES, operands.layer(), lane)
                : operands.axes() == 3 ? integer(instruction, Texture.COORDINATES, 2, lane) + offset.z() : 0;
        return image.read(
                integer(instruction, Texture.COORDINATES, 0, lane) + offset.x(),
                integer(instruction, Texture.COORDINATES, 1, lane) + offset.y(),
                slice,
                instruction.op() == Ir3Op.ISAML ? integer(instruction, Texture.EXTRAS, operands.level(), lane) : 0,
                instruction.op() == Ir3Op.ISAMM
                        ? integer(instruction, Texture.COORDINATES, operands.sample(), lane)
                        : 0);
    }

    private Texel sample(TextureOperands operands, Image image, int lane) {
        Decoded instruction = operands.instruction();
        if (instruction.has(Texture.PROJECTIVE)) {
            throw instruction.fault("is not simulated");
        }
        Lookup lookup = new Lookup(
                        image,
                        wave.device.samplers().get(binding(operands, lane, true)),
                        coordinates(operands, image, lane, false))
                .offset(offset(operands, lane));
        if (instruction.has(Texture.SHADOW)) {
            lookup = lookup.compare(real(operands, Texture.COORDINATES, operands.reference(), lane, false));
        }
        return switch (instruction.op()) {
            case SAML -> lookup.sample(real(operands, Texture.EXTRAS, operands.level(), lane, false));
            case SAMB ->
                lookup.sample(implicitLevel(operands, image, lane)
                        + real(operands, Texture.EXTRAS, operands.level(), lane, false));
            case SAM -> lookup.sample(wave.launch.stage() == Stage.FRAGMENT ? implicitLevel(operands, image, lane) : 0);
            case GETLOD -> {
                float level = implicitLevel(operands, image, lane);
                yield new Texel(
                        Math.round(lookup.level(level) * LEVEL_FRACTION), Math.round(level * LEVEL_FRACTION), 0, 0);
            }
            case GATHER4R, GATHER4G, GATHER4B, GATHER4A ->
                lookup.gather(instruction.op().ordinal() - Ir3Op.GATHER4R.ordinal());
            default ->
                lookup.sample(
                        image.levelOfDetail(gradient(operands, image, 0, lane), gradient(operands, image, 1, lane)));
        };
    }

    /** Neighbours that took another branch still lend their registers, whatever is in them. */
    private float implicitLevel(TextureOperands operands, Image image, int lane) {
        int first = lane & ~3;
        return image.levelOfDetail(
                coordinates(operands, image, first, true),
                coordinates(operands, image, first + 1, true),
                coordinates(operands, image, first + 2, true));
    }

    private Gradient gradient(TextureOperands operands, Image image, int direction, int lane) {
        float[] change = axes(operands, operands.gradient(direction), lane, false);
        return image.shape() == Shape.CUBE
                ? CubeMap.gradient(axes(operands, 0, lane, false), change)
                : new Gradient(change[0], change[1], change[2]);
    }

    private Coordinates coordinates(TextureOperands operands, Image image, int lane, boolean borrowed) {
        float[] axes = axes(operands, 0, lane, borrowed);
        float layer = operands.instruction().has(Texture.ARRAY)
                ? real(operands, Texture.COORDINATES, operands.layer(), lane, borrowed)
                : 0;
        return image.shape() == Shape.CUBE
                ? CubeMap.project(axes, layer)
                : new Coordinates(axes[0], axes[1], axes[2], layer);
    }

    private float[] axes(TextureOperands operands, int start, int lane, boolean borrowed) {
        float[] axes = new float[3];
        for (int i = 0; i < operands.axes(); i++) {
            axes[i] = real(operands, Texture.COORDINATES, start + i, lane, borrowed);
        }
        return axes;
    }

    private Offset offset(TextureOperands operands, int lane) {
        int[] texels = new int[3];
        for (int i = 0; i < operands.level(); i++) {
            texels[i] = integer(operands.instruction(), Texture.EXTRAS, i, lane);
        }
        return new Offset(texels[0], texels[1], texels[2]);
    }

    private float real(TextureOperands operands, Field run, int index, int lane, boolean borrowed) {
        Decoded instruction = operands.instruction();
        int register = instruction.get(run) + index;
        boolean half = operands.areHalves();
        return (float) Floats.value(
                borrowed
                        ? registers.read(register, half, lane, instruction)
                        : registers.use(register, half, lane, instruction),
                half ? 16 : 32);
    }

    private int integer(Decoded instruction, Field run, int index, int lane) {
        boolean half = !instruction.has(Texture.FULL);
        int bits = registers.use(instruction.get(run) + index, half, lane, instruction);
        return half ? (short) bits : bits;
    }
}
