package shale.backend.gcn.select;

import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.memory.Atomics;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.Transfers;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.type.Type;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.image.Texels;

/** Emits the instructions that reach images. A texel buffer takes the indexed buffer instructions instead. */
final class ImageInstructions {
    private static final Opcode[] BUFFER_LOADS = {
        Opcode.BUFFER_LOAD_FORMAT_X,
        Opcode.BUFFER_LOAD_FORMAT_XY,
        Opcode.BUFFER_LOAD_FORMAT_XYZ,
        Opcode.BUFFER_LOAD_FORMAT_XYZW
    };

    private final Selection selection;
    private final Emitter emit;
    private final Descriptors descriptors;
    private final Atomics atomics;

    ImageInstructions(Selection selection, Operations operations, Descriptors descriptors) {
        this.selection = selection;
        emit = selection.emit();
        this.descriptors = descriptors;
        atomics = new Atomics(selection, operations);
    }

    private static boolean isBuffer(Intrinsic access) {
        return access.image().dimension() == Type.Dimension.BUFFER;
    }

    Operand read(Intrinsic access, Opcode opcode, List<Operand> address, int channels) {
        int registers = ImageAddress.isGather(opcode) ? Texels.CHANNELS : Integer.bitCount(channels);
        Operand[] sources = sources(access, address, GcnInstruction.ABSENT);
        if (ImageAddress.isSampled(opcode)) {
            sources[sources.length - 1] = descriptors.sampler(access);
        }
        GcnInstruction load =
                emit.builder().emitInto(emit.builder().newValue(Registers.vgpr(registers)), opcode, sources);
        return Transfers.qualify(selection, access, describe(access, load, channels))
                .value();
    }

    Operand readBuffer(Intrinsic access, Operand index, int channels) {
        Opcode opcode = BUFFER_LOADS[channels - 1];
        GcnInstruction load = emit.builder().emit(opcode, sources(access, List.of(index), GcnInstruction.ABSENT));
        return Transfers.qualify(selection, access, describe(access, load, channels))
                .value();
    }

    void store(Intrinsic store, List<Operand> address, List<Operand> texel) {
        Opcode opcode = isBuffer(store) ? Opcode.BUFFER_STORE_FORMAT_XYZW : Opcode.IMAGE_STORE;
        Operand[] sources = sources(store, address, emit.gather(texel.toArray(new Operand[0])));
        GcnInstruction instruction = emit.builder().emitEffect(opcode, sources);
        Transfers.qualify(selection, store, describe(store, instruction, (1 << Texels.CHANNELS) - 1));
    }

    void atomic(Intrinsic access, List<Operand> address) {
        atomics.select(access, atomic -> {
            Operand payload = atomic.payload(emit);
            Opcode opcode = atomic.opcode(isBuffer(access) ? Format.MUBUF : Format.MIMG, emit.chip());
            GcnInstruction instruction = atomic.emit(emit, opcode, sources(access, address, payload));
            return describe(access, instruction, (1 << Emitter.size(payload)) - 1);
        });
    }

    private Operand[] sources(Intrinsic access, List<Operand> address, Operand data) {
        Operand image = descriptors.resource(access);
        Operand last = isBuffer(access) ? Literals.ZERO : GcnInstruction.ABSENT;
        return new Operand[] {emit.gather(address.toArray(new Operand[0])), data, image, last};
    }

    /** Sets the fields of an instruction. Everything but sampling addresses whole texels. */
    private static GcnInstruction describe(Intrinsic access, GcnInstruction instruction, int mask) {
        if (isBuffer(access)) {
            return instruction.set(Field.INDEXED, true);
        }
        Type.Image image = access.image();
        return instruction
                .set(Field.MASK, mask)
                .set(Field.ARRAY, image.arrayed() || image.dimension() == Type.Dimension.CUBE)
                .set(Field.UNNORMALIZED, !access.has(Role.SAMPLER) || image.dimension() == Type.Dimension.RECTANGLE)
                .set(Field.ADDRESS_COUNT, Emitter.size(instruction.operand(0)));
    }
}
