package shale.isa.gcn.image;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Format;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.stage.WaveBuilder;

/** Filtered reads. The address holds offsets, bias, reference, gradients, coordinates and level, in that order. */
final class Sampling<V> {
    /** What an opcode's number gains with a reference and with offsets. */
    private static final int COMPARING_STEP = 8;

    private static final int OFFSET_STEP = 16;
    private static final int OFFSET_BITS = 6;

    private final WaveBuilder<V> wave;
    private final Texels<V> texels;

    Sampling(WaveBuilder<V> wave) {
        this.wave = wave;
        texels = new Texels<>(wave);
    }

    /** Defines a sample, a gather or a query of the level of detail. */
    void define(Intrinsic access) {
        int number = plainOpcode(access).number()
                + (access.has(Role.REFERENCE) ? COMPARING_STEP : 0)
                + (access.has(Role.OFFSET) ? OFFSET_STEP : 0);
        Opcode opcode = Objects.requireNonNull(Opcode.find(Format.MIMG, number, wave.chip()));
        List<V> address = address(access, opcode);
        List<V> channels;
        if (access.is(IntrinsicOp.GATHER)) {
            int channel = access.has(Role.REFERENCE) ? 0 : access.get(Attribute.COMPONENT);
            channels = wave.readImage(access, opcode, address, 1 << channel);
        } else {
            channels = texels.read(access, opcode, address, access.usedComponents());
        }
        texels.define(
                access,
                channels,
                access.is(IntrinsicOp.QUERY_LOD)
                        ? BaseType.FLOAT
                        : access.image().sampled());
    }

    private Opcode plainOpcode(Intrinsic access) {
        if (!access.is(IntrinsicOp.SAMPLE)) {
            return access.is(IntrinsicOp.GATHER) ? Opcode.IMAGE_GATHER4_LZ : Opcode.IMAGE_GET_LOD;
        }
        if (access.has(Role.GRADIENT_X)) {
            return Opcode.IMAGE_SAMPLE_D;
        }
        if (access.has(Role.LOD)) {
            return wave.isZero(wave.of(access, Role.LOD)) ? Opcode.IMAGE_SAMPLE_LZ : Opcode.IMAGE_SAMPLE_L;
        }
        if (wave.shader().stage() != Stage.FRAGMENT) {
            return Opcode.IMAGE_SAMPLE_LZ;
        }
        return access.has(Role.BIAS) ? Opcode.IMAGE_SAMPLE_B : Opcode.IMAGE_SAMPLE;
    }

    private List<V> address(Intrinsic access, Opcode opcode) {
        List<V> address = new ArrayList<>();
        if (access.has(Role.OFFSET)) {
            address.add(packedOffsets(wave.components(access.operand(Role.OFFSET))));
        }
        if (ImageAddress.hasBias(opcode)) {
            address.add(wave.of(access, Role.BIAS));
        }
        if (access.has(Role.REFERENCE)) {
            address.add(wave.of(access, Role.REFERENCE));
        }
        int place = address.size();
        addPlace(address, access);
        if (ImageAddress.isGather(opcode)
                && wave.chip() == Chip.GFX803
                && access.image().sampled() != BaseType.FLOAT) {
            moveHalfATexelBack(address.subList(place, place + 2), access);
        }
        if (ImageAddress.hasLevel(opcode)) {
            address.add(wave.of(access, Role.LOD));
        }
        return address;
    }

    /** gfx803 never filters integers, so it gathers from the nearest texel on, and not from the one before it. */
    private void moveHalfATexelBack(List<V> coordinates, Intrinsic gather) {
        boolean inTexels = gather.image().dimension() == Type.Dimension.RECTANGLE;
        List<V> size = inTexels
                ? List.of(wave.constant(1), wave.constant(1))
                : wave.readImage(gather, Opcode.IMAGE_GET_RESINFO, List.of(wave.constant(0)), 3);
        for (int axis = 0; axis < coordinates.size(); axis++) {
            V texel = wave.apply(Op.FRCP, wave.apply(Op.I2F, size.get(axis)));
            coordinates.set(axis, wave.apply(Op.FFMA, texel, wave.real(-0.5), coordinates.get(axis)));
        }
    }

    private V packedOffsets(List<V> offsets) {
        V packed = wave.constant(0);
        for (int i = 0; i < offsets.size(); i++) {
            packed = wave.shiftOr(wave.field(offsets.get(i), 0, OFFSET_BITS), i * Byte.SIZE, packed);
        }
        return packed;
    }

    /** Appends the gradients and the coordinates. The hardware truncates a layer, where the APIs round it. */
    private void addPlace(List<V> address, Intrinsic access) {
        Type.Image image = access.image();
        List<V> coordinates = wave.components(access.operand(Role.COORDINATE));
        int axes = image.dimension().coordinates();
        V layer = coordinates.size() > axes ? wave.apply(Op.FROUND_EVEN, coordinates.get(axes)) : wave.constant(0);
        List<List<V>> gradients = access.has(Role.GRADIENT_X)
                ? List.of(
                        wave.components(access.operand(Role.GRADIENT_X)),
                        wave.components(access.operand(Role.GRADIENT_Y)))
                : List.of();
        if (image.dimension() == Type.Dimension.CUBE) {
            new CubeFace<>(wave, coordinates.subList(0, axes)).addTo(address, gradients, layer);
            return;
        }
        for (List<V> gradient : gradients) {
            texels.addAxes(address, image, gradient, wave.constant(0));
        }
        texels.addAxes(address, image, coordinates.subList(0, axes), wave.real(0.5));
        if (image.arrayed()) {
            address.add(layer);
        }
    }
}
