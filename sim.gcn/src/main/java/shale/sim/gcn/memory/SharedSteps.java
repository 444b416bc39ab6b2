package shale.sim.gcn.memory;

import java.util.Arrays;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.sim.core.Buffer;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Prepares the DS instructions: accesses to a workgroup's memory, and exchanges between lanes. */
final class SharedSteps {
    private static final int QUAD_MODE = 0x8000;

    private SharedSteps() {}

    static Step of(Instruction instruction, Chip chip, Buffer memory) {
        Opcode opcode = instruction.opcode();
        if (!opcode.has(Trait.LOAD | Trait.STORE | Trait.ATOMIC)) {
            return wave -> exchange(instruction, wave);
        }
        int parts = Trait.hasTwoOffsets(opcode) ? 2 : 1;
        Transfer[] transfers = new Transfer[parts];
        Arrays.setAll(transfers, part -> new Transfer(instruction, part, parts));
        int unit = transfers[0].bytes() * (opcode.name().contains("ST64") ? 64 : 1);
        int immediate = instruction.get(Field.IMMEDIATE);
        return wave -> {
            long limit =
                    chip == Chip.GFX803 ? wave.scalars().require(Operands.M0, 1, "the limit in m0") : memory.size();
            int[] addresses = wave.vectors().lanes(instruction.source(0)).clone();
            long undefined = wave.vectors().undefined(instruction.source(0), 1);
            for (int part = 0; part < parts; part++) {
                int offset = parts == 1 ? immediate : (immediate >> Byte.SIZE * part & 0xff) * unit;
                transfers[part].run(
                        wave,
                        new Places(
                                lane -> memory,
                                offsets(addresses, offset, transfers[part].bytes(), limit),
                                undefined,
                                false));
            }
        };
    }

    private static Places.Offsets offsets(int[] addresses, int offset, int bytes, long limit) {
        int alignment = Integer.highestOneBit(2 * bytes - 1);
        return (lane, displacement, size) -> {
            long address = Integer.toUnsignedLong(addresses[lane] + offset);
            if (address % alignment != 0) {
                throw new Fault("the address " + address + " is not a multiple of " + alignment);
            }
            return address + displacement + size <= limit ? address + displacement : Places.OUT_OF_RANGE;
        };
    }

    /** A lane that no active lane gives a value gets zero. */
    private static void exchange(Instruction instruction, Wave wave) {
        VectorFile vectors = wave.vectors();
        boolean swizzles = instruction.opcode() == Opcode.DS_SWIZZLE_B32;
        boolean pushes = instruction.opcode() == Opcode.DS_PERMUTE_B32;
        int data = instruction.source(swizzles ? 0 : 1);
        int offset = instruction.get(Field.IMMEDIATE);
        long lanes = wave.exec();
        int[] result = new int[Lanes.COUNT];
        long undefined = swizzles ? 0 : vectors.undefined(instruction.source(0), 1);
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            int other =
                    swizzles ? swizzled(offset, lane) : (vectors.lanes(instruction.source(0))[lane] + offset) >> 2 & 63;
            int from = pushes ? lane : other;
            int to = pushes ? other : lane;
            if (Lanes.contains(lanes, from)) {
                result[to] = vectors.lanes(data)[from];
                undefined |= (vectors.undefined(data, 1) >>> from & 1) << to;
            }
        }
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            vectors.set(instruction.get(Field.DST), 1, lane, result[lane]);
        }
        vectors.written(instruction.get(Field.DST), 1, lanes, undefined);
    }

    /** A pattern permutes each quad, or applies masks for and, or and xor within each half of the wave. */
    private static int swizzled(int pattern, int lane) {
        if ((pattern & QUAD_MODE) != 0) {
            return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3);
        }
        return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    }
}
