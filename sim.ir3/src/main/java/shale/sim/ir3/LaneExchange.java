package shale.sim.ir3;

import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.isa.ir3.Common;
import shale.isa.ir3.Format;
import shale.isa.ir3.Texture;
import shale.sim.core.Executable;

/** The category 5 instructions that read other lanes' registers: derivatives, quad shuffles and cluster broadcasts. */
record LaneExchange(Wave wave, Decoded instruction) {
    void execute() {
        boolean half = instruction.type(Texture.TYPE).isHalf() && instruction.format() != Format.UNTYPED_DERIVATIVE;
        long[] results = new long[Executable.LANES];
        for (int component = 0; component < 4; component++) {
            int register = instruction.get(Common.DESTINATION) + component;
            int source = instruction.get(Texture.COORDINATES) + component;
            long lanes = (instruction.get(Texture.WRITE_MASK) >> component & 1) == 0 ? 0 : wave.active;
            Wave.forEach(lanes, lane -> results[lane] = result(source, register, half, lane));
            Wave.forEach(lanes, lane -> wave.registers.write(register, half, lane, results[lane], instruction));
        }
    }

    private long result(int source, int destination, boolean half, int lane) {
        int quad = lane & ~3;
        return switch (instruction.op()) {
            case DSX -> difference(source, quad + 1, quad);
            case DSY -> difference(source, quad + 2, quad);
            case DSXPP_1 -> difference(source, lane | 1, lane & ~1);
            case DSYPP_1 -> difference(source, lane | 2, lane & ~2);
            case QUAD_SHUFFLE_HORIZ -> read(source, lane ^ 1);
            case QUAD_SHUFFLE_VERT -> read(source, lane ^ 2);
            case QUAD_SHUFFLE_DIAG -> read(source, lane ^ 3);
            case QUAD_SHUFFLE_BRCST ->
                read(
                        source,
                        quad
                                + (wave.registers.use(
                                                instruction.get(Texture.EXTRAS),
                                                !instruction.has(Texture.FULL),
                                                lane,
                                                instruction)
                                        & 3));
            case BRCST_ACTIVE -> {
                // The upper half of a cluster gets the value of the last active lane in the lower half.
                int size = 1 << instruction.get(Texture.CLUSTER);
                long lower = (lane & size) == 0 ? 0 : wave.active & Bits.mask(size) << (lane & -(2 * size));
                yield lower == 0
                        ? wave.registers.read(destination, half, lane, instruction)
                        : read(source, 63 - Long.numberOfLeadingZeros(lower));
            }
            default -> throw instruction.fault("is not simulated");
        };
    }

    private long read(int register, int lane) {
        return wave.registers.read(register, !instruction.has(Texture.FULL), lane, instruction);
    }

    private long difference(int register, int later, int earlier) {
        int size = instruction.has(Texture.FULL) ? 32 : 16;
        return Floats.bits(
                Floats.value(read(register, later), size) - Floats.value(read(register, earlier), size), size);
    }
}
