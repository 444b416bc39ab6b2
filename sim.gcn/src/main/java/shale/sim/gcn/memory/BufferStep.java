package shale.sim.gcn.memory;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Trait;
import shale.isa.gcn.abi.BufferDescriptor;
import shale.isa.gcn.abi.BufferFormat;
import shale.sim.core.Buffer;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** Runs a MUBUF or MTBUF instruction. */
final class BufferStep implements Step {
    private final Instruction instruction;
    private final Chip chip;
    private final AddressSpace space;
    private final DescriptorSets sets;
    private final Transfer transfer;
    private final Texels texels;
    private final boolean typed;

    BufferStep(Instruction instruction, Chip chip, AddressSpace space, DescriptorSets sets) {
        this.instruction = instruction;
        this.chip = chip;
        this.space = space;
        this.sets = sets;
        transfer = new Transfer(instruction);
        texels =
                new Texels(instruction, (1 << Math.max(instruction.size(Field.DST), instruction.size(Field.SRC1))) - 1);
        typed = instruction.opcode().name().contains("_FORMAT_");
    }

    @Override
    public void run(Wave wave) {
        if (wave.exec() == 0) {
            return;
        }
        BufferView view = BufferView.of(wave.scalars().descriptor(instruction.get(Field.SRC2), 4));
        long undefined = wave.vectors().undefined(instruction.get(Field.SRC0), instruction.size(Field.SRC0));
        int[] indices = address(wave, Field.INDEXED, 0);
        if (!DescriptorSets.hasMemory(view) && view.stride() > 0) {
            texels.access(wave, sets.texels(view), undefined, lane -> new Texels.Address(indices[lane], 0, 0, 0, 0));
        } else if (!typed) {
            transfer.run(wave, places(wave, view, indices, undefined));
        } else if (instruction.opcode().has(Trait.LOAD)) {
            BufferFormat given =
                    new BufferFormat(instruction.get(Field.DATA_FORMAT), instruction.get(Field.NUMBER_FORMAT));
            ElementFormat format = new ElementFormat(instruction.format() == Format.MTBUF ? given : view.format());
            Places places = places(wave, view, indices, undefined);
            texels.load(wave, undefined, lane -> format.read(places, lane));
        } else {
            throw new Fault("a typed store needs the descriptor of a texel buffer");
        }
    }

    private int[] address(Wave wave, Field enable, int register) {
        return instruction.has(enable)
                ? wave.vectors().lanes(instruction.get(Field.SRC0) + register).clone()
                : new int[Lanes.COUNT];
    }

    private Places places(Wave wave, BufferView view, int[] indices, long undefined) {
        Buffer buffer = sets.buffer(view);
        long scalarOffset = wave.scalars().require(instruction.get(Field.SRC3), 1, "the offset");
        long start = view.base() - buffer.address() + scalarOffset;
        int[] offsets = address(wave, Field.OFFSET_ENABLED, instruction.get(Field.INDEXED));
        int immediate = instruction.get(Field.IMMEDIATE);
        if (view.swizzled()) {
            if (view.settings() != BufferDescriptor.scratch(chip)) {
                throw new Fault("only the swizzle of scratch memory is simulated");
            }
            Places.Offsets interleaved = (lane, displacement, size) -> start
                    + BufferView.interleaved(lane, Integer.toUnsignedLong(offsets[lane]) + immediate + displacement);
            return new Places(lane -> buffer, interleaved, undefined, space.isScratch(view.base()));
        }
        boolean countsElements = chip == Chip.GFX900 && view.stride() > 0 && instruction.has(Field.INDEXED);
        Places.Offsets linear = (lane, displacement, size) -> {
            long index = Integer.toUnsignedLong(indices[lane]);
            long offset = index * view.stride() + Integer.toUnsignedLong(offsets[lane] + immediate) + displacement;
            boolean inside = countsElements ? index < view.records() : scalarOffset + offset + size <= view.records();
            return inside ? start + offset : Places.OUT_OF_RANGE;
        };
        return new Places(lane -> buffer, linear, undefined, false);
    }
}
