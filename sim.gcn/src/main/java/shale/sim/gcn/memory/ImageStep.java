package shale.sim.gcn.memory;

import shale.isa.gcn.Field;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Runs a MIMG instruction. {@link Sampling} does those that take a sampler. */
final class ImageStep implements Step {
    private final Instruction instruction;
    private final DescriptorSets sets;
    private final Texels texels;

    ImageStep(Instruction instruction, DescriptorSets sets) {
        this.instruction = instruction;
        this.sets = sets;
        texels =
                new Texels(instruction, ImageAddress.isGather(instruction.opcode()) ? 15 : instruction.get(Field.MASK));
    }

    @Override
    public void run(Wave wave) {
        if (wave.exec() == 0) {
            return;
        }
        Image image = sets.image(wave.scalars().descriptor(instruction.get(Field.SRC2), 8));
        VectorFile vectors = wave.vectors();
        int address = instruction.get(Field.SRC0);
        if (instruction.has(Field.SRC3)) {
            Sampler sampler = sets.sampler(wave.scalars().descriptor(instruction.get(Field.SRC3), 4));
            Sampling sampling = new Sampling(instruction, vectors, image, sampler, sets);
            texels.load(wave, sampling.undefined(wave.diverged()), sampling::read);
        } else if (instruction.opcode() == Opcode.IMAGE_GET_RESINFO) {
            texels.load(wave, vectors.undefined(address, 1), lane -> size(image, vectors.lanes(address)[lane]));
        } else {
            access(wave, image);
        }
    }

    /** The address is x and y, then z, a layer or a face, then a level or a sample. */
    private void access(Wave wave, Image image) {
        VectorFile vectors = wave.vectors();
        int address = instruction.get(Field.SRC0);
        int planar = Math.min(sets.dimensions(image), 2);
        boolean sliced = image.shape() == Shape.VOLUME || instruction.has(Field.ARRAY);
        boolean leveled = ImageAddress.hasLevel(instruction.opcode());
        boolean multisampled = image.samples() > 1;
        int last = address + planar + (sliced ? 1 : 0);
        long undefined = vectors.undefined(address, last - address + (leveled || multisampled ? 1 : 0));
        texels.access(
                wave,
                image,
                undefined,
                lane -> new Texels.Address(
                        vectors.lanes(address)[lane],
                        planar > 1 ? vectors.lanes(address + 1)[lane] : 0,
                        sliced ? vectors.lanes(address + planar)[lane] : 0,
                        leveled ? vectors.lanes(last)[lane] : 0,
                        multisampled ? vectors.lanes(last)[lane] : 0));
    }

    private Texel size(Image image, int level) {
        if (level < 0 || level >= image.levels()) {
            return new Texel(0, 0, 0, image.levels());
        }
        int slices = image.shape() == Shape.VOLUME || instruction.has(Field.ARRAY) ? image.slices(level) : 1;
        boolean line = sets.dimensions(image) == 1;
        return new Texel(image.width(level), line ? slices : image.height(level), line ? 1 : slices, image.levels());
    }
}
