package shale.backend.gcn.select.image;

import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.Transfers;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;

/** Emits image instructions with the flags and the address layout that an image's shape calls for. */
final class ImageInstructions {
    private final Selection selection;
    private final Emitter emit;
    private final Descriptors descriptors;

    ImageInstructions(Selection selection, Descriptors descriptors) {
        this.selection = selection;
        emit = selection.emit();
        this.descriptors = descriptors;
    }

    /** gfx900 keeps a one-dimensional image as a two-dimensional one that is one texel high. */
    boolean hasHiddenAxis(Type.Image image) {
        return image.dimension() == Type.Dimension.D1 && emit.chip() == Chip.GFX900;
    }

    /** Appends coordinates or a gradient, with a value for the hidden axis if there is one. */
    void addAxes(List<Operand> address, Type.Image image, Operand[] components, Operand hidden) {
        for (int i = 0; i < components.length; i++) {
            address.add(components[i]);
            if (i == 0 && hasHiddenAxis(image)) {
                address.add(hidden);
            }
        }
    }

    /** Reads the channels of a mask, which arrive in adjacent registers. Those left out are zero. */
    Operand[] read(Intrinsic access, Opcode opcode, List<Operand> address, int channels) {
        int mask = channels == 0 ? 1 : channels;
        Operand[] loaded = emit.words(load(access, opcode, address, mask, Integer.bitCount(mask)));
        Operand[] texel = new Operand[4];
        for (int i = 0; i < texel.length; i++) {
            texel[i] = (mask >>> i & 1) == 0 ? Literals.ZERO : loaded[Integer.bitCount(mask & ((1 << i) - 1))];
        }
        return texel;
    }

    Operand load(Intrinsic access, Opcode opcode, List<Operand> address, int mask, int registers) {
        Operand[] sources = sources(access, address, GcnInstruction.ABSENT);
        GcnInstruction load =
                emit.builder().emitInto(emit.builder().newValue(Registers.vgpr(registers)), opcode, sources);
        return Transfers.qualify(selection, access, describe(access, load, mask))
                .value();
    }

    Operand[] sources(Intrinsic access, List<Operand> address, Operand data) {
        Operand image = descriptors.resource(access);
        Operand sampler = access.has(Role.SAMPLER) ? descriptors.sampler(access) : GcnInstruction.ABSENT;
        return new Operand[] {emit.gather(address.toArray(new Operand[0])), data, image, sampler};
    }

    /** Sets the fields of an instruction. Everything but sampling addresses whole texels. */
    GcnInstruction describe(Intrinsic access, GcnInstruction instruction, int mask) {
        Type.Image image = access.image();
        return instruction
                .set(Field.MASK, mask)
                .set(Field.ARRAY, image.arrayed() || image.dimension() == Type.Dimension.CUBE)
                .set(Field.UNNORMALIZED, !access.has(Role.SAMPLER) || image.dimension() == Type.Dimension.RECTANGLE)
                .set(Field.ADDRESS_COUNT, Emitter.size(instruction.operand(0)));
    }

    /** Gives an access its result from 32-bit channels. */
    void define(Intrinsic access, Operand[] channels, boolean real) {
        Operand[] components = Arrays.copyOf(channels, access.width());
        if (access.bitSize() == Long.SIZE) {
            throw access.error(emit.chip().targetName() + " has no images with 64-bit channels");
        }
        for (int i = 0; real && access.bitSize() == Short.SIZE && i < components.length; i++) {
            components[i] = emit.vector(Opcode.V_CVT_F16_F32, components[i]);
        }
        selection.values().define(access, components);
    }
}
