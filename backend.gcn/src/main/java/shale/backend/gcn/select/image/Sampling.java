package shale.backend.gcn.select.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.Descriptors;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.gcn.Format;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Opcode;

/** Selects filtered reads. The address holds offsets, bias, reference, gradients, coordinates and level, in that order. */
public final class Sampling {
    /** What an opcode's number gains with a reference and with offsets. */
    private static final int COMPARING_STEP = 8;

    private static final int OFFSET_STEP = 16;
    private static final int OFFSET_BITS = 6;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Integers integers;
    private final ImageInstructions instructions;

    public Sampling(Selection selection, Integers integers, Descriptors descriptors) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.integers = integers;
        instructions = new ImageInstructions(selection, descriptors);
    }

    public void select(Intrinsic access) {
        Opcode plain = plainOpcode(access);
        int number = plain.number()
                + (access.has(Role.REFERENCE) ? COMPARING_STEP : 0)
                + (access.has(Role.OFFSET) ? OFFSET_STEP : 0);
        Opcode opcode = Objects.requireNonNull(Opcode.find(Format.MIMG, number, emit.chip()));
        List<Operand> address = address(access, opcode);
        Operand[] channels;
        if (access.is(IntrinsicOp.GATHER)) {
            int channel = access.has(Role.REFERENCE) ? 0 : access.get(Attribute.COMPONENT);
            channels = emit.words(instructions.load(access, opcode, address, 1 << channel, 4));
        } else {
            channels = instructions.read(access, opcode, address, Values.usedComponents(access));
        }
        instructions.define(
                access, channels, access.image().sampled() == BaseType.FLOAT || access.is(IntrinsicOp.QUERY_LOD));
    }

    private Opcode plainOpcode(Intrinsic access) {
        if (!access.is(IntrinsicOp.SAMPLE)) {
            return access.is(IntrinsicOp.GATHER) ? Opcode.IMAGE_GATHER4_LZ : Opcode.IMAGE_GET_LOD;
        }
        if (access.has(Role.GRADIENT_X)) {
            return Opcode.IMAGE_SAMPLE_D;
        }
        if (access.has(Role.LOD)) {
            return Literals.isZero(values.of(access, Role.LOD)) ? Opcode.IMAGE_SAMPLE_LZ : Opcode.IMAGE_SAMPLE_L;
        }
        if (selection.shader().stage() != Stage.FRAGMENT) {
            return Opcode.IMAGE_SAMPLE_LZ;
        }
        return access.has(Role.BIAS) ? Opcode.IMAGE_SAMPLE_B : Opcode.IMAGE_SAMPLE;
    }

    private List<Operand> address(Intrinsic access, Opcode opcode) {
        List<Operand> address = new ArrayList<>();
        if (access.has(Role.OFFSET)) {
            address.add(packedOffsets(values.components(access.operand(Role.OFFSET))));
        }
        if (ImageAddress.hasBias(opcode)) {
            address.add(values.of(access, Role.BIAS));
        }
        if (access.has(Role.REFERENCE)) {
            address.add(values.of(access, Role.REFERENCE));
        }
        addPlace(address, access);
        if (ImageAddress.hasLevel(opcode)) {
            address.add(values.of(access, Role.LOD));
        }
        return address;
    }

    private Operand packedOffsets(Operand[] offsets) {
        Operand packed = Literals.ZERO;
        int constant = 0;
        for (int i = 0; i < offsets.length; i++) {
            Operand offset = selection.fields().extend(offsets[i], OFFSET_BITS, false);
            if (Literals.isConstant(offset)) {
                constant |= (int) Literals.bits(offset) << (i * Byte.SIZE);
            } else {
                packed = integers.shiftOr(offset, i * Byte.SIZE, packed);
            }
        }
        return integers.binary(Op.IOR, Integer.SIZE, packed, Literals.of(constant));
    }

    /** Appends the gradients and the coordinates. The hardware truncates a layer, where the APIs round it. */
    private void addPlace(List<Operand> address, Intrinsic access) {
        Type.Image image = access.image();
        Operand[] coordinates = values.components(access.operand(Role.COORDINATE));
        int axes = image.dimension().coordinates();
        Operand layer = coordinates.length > axes ? nearestWhole(coordinates[axes]) : Literals.ZERO;
        List<Operand[]> gradients = access.has(Role.GRADIENT_X)
                ? List.of(
                        values.components(access.operand(Role.GRADIENT_X)),
                        values.components(access.operand(Role.GRADIENT_Y)))
                : List.of();
        if (image.dimension() == Type.Dimension.CUBE) {
            new CubeAddress(selection, Arrays.copyOf(coordinates, axes)).addTo(address, gradients, layer);
            return;
        }
        for (Operand[] gradient : gradients) {
            instructions.addAxes(address, image, gradient, Literals.ZERO);
        }
        instructions.addAxes(address, image, Arrays.copyOf(coordinates, axes), Literals.real(0.5, Integer.SIZE));
        if (image.arrayed()) {
            address.add(layer);
        }
    }

    private Operand nearestWhole(Operand real) {
        return Literals.isConstant(real)
                ? Literals.real(Math.rint(Floats.value(Literals.bits(real), Integer.SIZE)), Integer.SIZE)
                : emit.vector(Opcode.V_RNDNE_F32, real);
    }
}
