package shale.sim.gcn.memory;

import java.util.Arrays;
import java.util.function.IntFunction;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Trait;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Moves the channels that a mask enables between texels and consecutive registers. */
record Texels(Instruction instruction, int mask) {
    /** Finds the texel of one lane. */
    record Address(int x, int y, int slice, int level, int sample) {}

    /** Writes each active lane's texel to the result. All are read first, since the result may overlap the address. */
    void load(Wave wave, long undefined, IntFunction<Texel> reader) {
        long lanes = wave.exec() & ~undefined;
        Texel[] texels = new Texel[Lanes.COUNT];
        Arrays.setAll(texels, lane -> Lanes.contains(lanes, lane) ? reader.apply(lane) : Texel.ZERO);
        int register = instruction.get(Field.DST);
        for (int channel = Lanes.first(mask); channel < Lanes.COUNT; channel = Lanes.next(mask, channel)) {
            int[] target = wave.vectors().lanes(register);
            for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                target[lane] = texels[lane].bits(channel);
            }
            wave.vectors().written(register++, 1, wave.exec(), undefined);
        }
    }

    /** Runs a load, a store or an atomic on unfiltered texels. */
    void access(Wave wave, Image image, long undefined, IntFunction<Address> addresses) {
        Opcode opcode = instruction.opcode();
        if (opcode.has(Trait.LOAD)) {
            load(wave, undefined, lane -> {
                Address at = addresses.apply(lane);
                return image.read(at.x(), at.y(), at.slice(), at.level(), at.sample());
            });
            return;
        }
        Transfer.checkWrite(
                wave, undefined, wave.vectors().undefined(instruction.get(Field.SRC1), instruction.size(Field.SRC1)));
        Atomic atomic = opcode.has(Trait.ATOMIC) ? Atomic.of(opcode) : null;
        long lanes = wave.exec();
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            Address at = addresses.apply(lane);
            Texel data = data(wave.vectors(), lane);
            if (atomic == null) {
                image.write(at.x(), at.y(), at.slice(), at.level(), at.sample(), data);
            } else {
                int old = image.update(at.x(), at.y(), at.slice(), at.sample(), bits -> updated(atomic, bits, data));
                if (instruction.has(Field.DST)) {
                    wave.vectors().set(instruction.get(Field.DST), 1, lane, old);
                }
            }
        }
    }

    private static int updated(Atomic atomic, int old, Texel data) {
        return (int) atomic.apply(
                Integer.toUnsignedLong(old),
                Integer.toUnsignedLong(data.red()),
                Integer.toUnsignedLong(data.green()),
                1);
    }

    private Texel data(VectorFile vectors, int lane) {
        int[] channels = new int[4];
        int register = instruction.get(Field.SRC1);
        for (int channel = Lanes.first(mask); channel < Lanes.COUNT; channel = Lanes.next(mask, channel)) {
            channels[channel] = vectors.lanes(register++)[lane];
        }
        return new Texel(channels[0], channels[1], channels[2], channels[3]);
    }
}
