package shale.sim.gcn.memory;

import java.util.Arrays;
import java.util.function.IntFunction;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.sim.core.Buffer;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.ScalarFile;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** Prepares the memory instructions of one program. Every access finishes at once, in the order of the lanes. */
public final class MemoryUnit {
    private final Chip chip;
    private final AddressSpace space;
    private final DescriptorSets sets;
    private final Buffer shared;
    private long clock;

    public MemoryUnit(Chip chip, AddressSpace space, DescriptorSets sets, Buffer shared) {
        this.chip = chip;
        this.space = space;
        this.sets = sets;
        this.shared = shared;
    }

    public Step step(Instruction instruction) {
        if (instruction.opcode() == Opcode.S_MEMTIME) {
            return wave -> wave.scalars().set(instruction.get(Field.DST), 2, ++clock, 0);
        }
        if (instruction.opcode().sourceCount() == 0) {
            // There are no caches to invalidate.
            return wave -> {};
        }
        return switch (instruction.format()) {
            case SMEM -> wave -> scalarLoad(instruction, wave);
            case DS -> SharedSteps.of(instruction, chip, shared);
            case MUBUF, MTBUF -> new BufferStep(instruction, chip, space, sets);
            case MIMG -> new ImageStep(instruction, sets);
            default -> addressed(instruction);
        };
    }

    /** Scalar loads also run when no lane is active, so an undefined address only makes the result undefined. */
    private void scalarLoad(Instruction instruction, Wave wave) {
        ScalarFile scalars = wave.scalars();
        int base = instruction.get(Field.SRC0);
        int index = instruction.has(Field.SRC1) ? instruction.get(Field.SRC1) : Operands.ZERO;
        int last = base + instruction.size(Field.SRC0) - 2;
        long undefined = scalars.undefined(base, 2) | scalars.undefined(last, 2) | scalars.undefined(index, 1);
        int[] words = new int[instruction.size(Field.DST)];
        if (undefined == 0) {
            long offset = scalars.get(index, 1) + instruction.get(Field.IMMEDIATE);
            if (last == base) {
                loadAt((scalars.get(base, 2) + offset) & -Integer.BYTES, words);
            } else {
                loadThrough(BufferView.of(scalars.descriptor(base, 4)), offset & -Integer.BYTES, words);
            }
        }
        for (int word = 0; word < words.length; word++) {
            scalars.set(instruction.get(Field.DST) + word, 1, words[word], undefined == 0 ? 0 : -1);
        }
    }

    /** Only the first word must exist: a load is rounded up to a size that the hardware has. */
    private void loadAt(long address, int[] words) {
        Buffer buffer = space.bufferAt(address, Integer.BYTES);
        long start = AddressSpace.significant(address) - buffer.address();
        Arrays.setAll(words, word -> (int) buffer.load(start + (long) word * Integer.BYTES, Integer.BYTES));
    }

    private void loadThrough(BufferView view, long offset, int[] words) {
        Buffer buffer = sets.buffer(view);
        for (int word = 0; word < words.length; word++) {
            long at = offset + (long) word * Integer.BYTES;
            words[word] =
                    at < view.records() ? (int) buffer.load(view.base() - buffer.address() + at, Integer.BYTES) : 0;
        }
    }

    private Step addressed(Instruction instruction) {
        Transfer transfer = new Transfer(instruction);
        return wave -> {
            if (wave.exec() != 0) {
                transfer.run(wave, places(instruction, wave, transfer.bytes()));
            }
        };
    }

    private Places places(Instruction instruction, Wave wave, int bytes) {
        int register = instruction.get(Field.SRC0);
        int size = instruction.size(Field.SRC0);
        long scalar = instruction.has(Field.SRC2)
                ? wave.scalars().require(instruction.get(Field.SRC2), instruction.size(Field.SRC2), "the address")
                : 0;
        long[] addresses = new long[Lanes.COUNT];
        Arrays.setAll(
                addresses,
                lane -> scalar
                        + (size == 0 ? 0 : wave.vectors().get(register, size, lane))
                        + instruction.get(Field.IMMEDIATE));
        long undefined = wave.vectors().undefined(register, size);
        if (instruction.format() == Format.SCRATCH) {
            long base = AddressSpace.significant(wave.scalars().require(Operands.FLAT_SCRATCH, 2, "flat_scratch"));
            Buffer scratch = space.bufferAt(base, 0);
            Places.Offsets offsets = (lane, displacement, length) ->
                    base - scratch.address() + BufferView.interleaved(lane, addresses[lane] + displacement);
            return new Places(lane -> scratch, offsets, undefined, true);
        }
        IntFunction<Buffer> buffers = lane -> space.bufferAt(addresses[lane], bytes);
        Places.Offsets offsets = (lane, displacement, length) ->
                AddressSpace.significant(addresses[lane]) - buffers.apply(lane).address() + displacement;
        return new Places(buffers, offsets, undefined, false);
    }
}
