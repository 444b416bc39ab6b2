package shale.backend.gcn.select.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.Atomics;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.Transfers;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/** Selects the loads, stores and atomics of single texels. A texel buffer takes the indexed buffer instructions. */
public final class TexelAccesses {
    private static final int CHANNELS = 4;
    private static final Opcode[] BUFFER_LOADS = {
        Opcode.BUFFER_LOAD_FORMAT_X,
        Opcode.BUFFER_LOAD_FORMAT_XY,
        Opcode.BUFFER_LOAD_FORMAT_XYZ,
        Opcode.BUFFER_LOAD_FORMAT_XYZW
    };

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Descriptors descriptors;
    private final ImageInstructions instructions;
    private final Atomics atomics;

    public TexelAccesses(Selection selection, Operations operations, Descriptors descriptors) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.descriptors = descriptors;
        instructions = new ImageInstructions(selection, descriptors);
        atomics = new Atomics(selection, operations);
    }

    private static boolean isBuffer(Intrinsic access) {
        return access.image().dimension() == Type.Dimension.BUFFER;
    }

    public void load(Intrinsic load) {
        int used = Values.usedComponents(load);
        Operand[] channels;
        if (isBuffer(load)) {
            Opcode opcode = BUFFER_LOADS[Integer.SIZE - 1 - Integer.numberOfLeadingZeros(used | 1)];
            GcnInstruction instruction = emit.builder().emit(opcode, bufferSources(load, GcnInstruction.ABSENT));
            Operand[] loaded = emit.words(Transfers.qualify(selection, load, instruction.set(Field.INDEXED, true))
                    .value());
            channels = padded(loaded);
        } else {
            List<Operand> address = address(load);
            boolean level = load.has(Role.LOD) && !Literals.isZero(values.of(load, Role.LOD));
            if (level) {
                address.add(values.of(load, Role.LOD));
            }
            channels = instructions.read(load, level ? Opcode.IMAGE_LOAD_MIP : Opcode.IMAGE_LOAD, address, used);
        }
        instructions.define(load, channels, load.image().sampled() == BaseType.FLOAT);
    }

    private static Operand[] padded(Operand[] channels) {
        Operand[] texel = Arrays.copyOf(channels, CHANNELS);
        Arrays.fill(texel, Math.min(channels.length, CHANNELS), CHANNELS, Literals.ZERO);
        return texel;
    }

    public void store(Intrinsic store) {
        Value data = store.operand(Role.DATA);
        if (data.bitSize() == Long.SIZE) {
            throw store.error(emit.chip().targetName() + " has no images with 64-bit channels");
        }
        Operand[] channels = values.components(data);
        BaseType type = store.image().sampled();
        for (int i = 0; i < channels.length; i++) {
            channels[i] = type == BaseType.FLOAT && data.bitSize() == Short.SIZE
                    ? emit.vector(Opcode.V_CVT_F32_F16, channels[i])
                    : selection.fields().extend(channels[i], data.bitSize(), type == BaseType.INT);
        }
        Operand texel = emit.gather(padded(channels));
        GcnInstruction instruction = isBuffer(store)
                ? emit.builder()
                        .emitEffect(Opcode.BUFFER_STORE_FORMAT_XYZW, bufferSources(store, texel))
                        .set(Field.INDEXED, true)
                : instructions.describe(
                        store,
                        emit.builder()
                                .emitEffect(Opcode.IMAGE_STORE, instructions.sources(store, address(store), texel)),
                        (1 << CHANNELS) - 1);
        Transfers.qualify(selection, store, instruction);
    }

    public void atomic(Intrinsic access) {
        atomics.select(access, atomic -> {
            Operand payload = atomic.payload(emit);
            if (isBuffer(access)) {
                return atomic.emit(emit, atomic.opcode(Format.MUBUF, emit.chip()), bufferSources(access, payload))
                        .set(Field.INDEXED, true);
            }
            GcnInstruction instruction = atomic.emit(
                    emit,
                    atomic.opcode(Format.MIMG, emit.chip()),
                    instructions.sources(access, address(access), payload));
            return instructions.describe(access, instruction, (1 << Emitter.size(payload)) - 1);
        });
    }

    private Operand[] bufferSources(Intrinsic access, Operand data) {
        return new Operand[] {
            emit.toVector(values.of(access, Role.COORDINATE)), data, descriptors.resource(access), Literals.ZERO
        };
    }

    private List<Operand> address(Intrinsic access) {
        List<Operand> address = new ArrayList<>();
        instructions.addAxes(
                address, access.image(), values.components(access.operand(Role.COORDINATE)), Literals.ZERO);
        if (access.has(Role.SAMPLE)) {
            address.add(values.of(access, Role.SAMPLE));
        }
        return address;
    }
}
