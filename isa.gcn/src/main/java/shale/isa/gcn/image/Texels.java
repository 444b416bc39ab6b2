package shale.isa.gcn.image;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.stage.WaveBuilder;

/** Addresses single texels, and moves their channels between the IR's sizes and the hardware's 32 bits. */
public final class Texels<V> {
    public static final int CHANNELS = 4;

    private final WaveBuilder<V> wave;

    Texels(WaveBuilder<V> wave) {
        this.wave = wave;
    }

    /** gfx900 keeps a one-dimensional image as a two-dimensional one that is one texel high. */
    public static boolean hasHiddenAxis(Type.Image image, Chip chip) {
        return image.dimension() == Type.Dimension.D1 && chip == Chip.GFX900;
    }

    /** Appends coordinates or a gradient, with a value for the hidden axis if there is one. */
    void addAxes(List<V> address, Type.Image image, List<V> components, V hidden) {
        int start = address.size();
        address.addAll(components);
        if (hasHiddenAxis(image, wave.chip())) {
            address.add(start + 1, hidden);
        }
    }

    /** The address of a load, a store or an atomic, without a level. */
    List<V> address(Intrinsic access) {
        List<V> address = new ArrayList<>();
        addAxes(address, access.image(), wave.components(access.operand(Role.COORDINATE)), wave.constant(0));
        if (access.has(Role.SAMPLE)) {
            address.add(wave.of(access, Role.SAMPLE));
        }
        return address;
    }

    /** Defines a fetch or an image load. */
    void load(Intrinsic load) {
        int used = load.usedComponents();
        List<V> address = address(load);
        List<V> channels;
        if (load.image().dimension() == Type.Dimension.BUFFER) {
            int count = Integer.SIZE - Integer.numberOfLeadingZeros(used | 1);
            channels = padded(wave.readTexelBuffer(load, address.get(0), count));
        } else if (load.has(Role.LOD) && !wave.isZero(wave.of(load, Role.LOD))) {
            address.add(wave.of(load, Role.LOD));
            channels = read(load, Opcode.IMAGE_LOAD_MIP, address, used);
        } else {
            channels = read(load, Opcode.IMAGE_LOAD, address, used);
        }
        define(load, channels, load.image().sampled());
    }

    void store(Intrinsic store) {
        Value data = store.operand(Role.DATA);
        List<V> texel = resized(store, wave.components(data), store.image().sampled(), data.bitSize(), Integer.SIZE);
        wave.writeImage(store, address(store), padded(texel));
    }

    /** Reads the channels of a mask. Those left out are zero. */
    List<V> read(Intrinsic access, Opcode opcode, List<V> address, int channels) {
        int mask = channels == 0 ? 1 : channels;
        List<V> texel = new ArrayList<>(wave.readImage(access, opcode, address, mask));
        for (int i = 0; i < CHANNELS; i++) {
            if ((mask >>> i & 1) == 0) {
                texel.add(i, wave.constant(0));
            }
        }
        return texel;
    }

    void define(Intrinsic access, List<V> channels, BaseType type) {
        wave.define(access, resized(access, channels.subList(0, access.width()), type, Integer.SIZE, access.bitSize()));
    }

    private List<V> resized(Intrinsic access, List<V> channels, BaseType type, int from, int to) {
        if (from == Long.SIZE || to == Long.SIZE) {
            throw access.error(wave.chip().targetName() + " has no images with 64-bit channels");
        }
        Op op = type == BaseType.FLOAT ? Op.F2F : type == BaseType.INT ? Op.I2I : Op.U2U;
        List<V> resized = new ArrayList<>();
        for (V channel : channels) {
            resized.add(from == to ? channel : wave.resize(op, from, to, channel));
        }
        return resized;
    }

    private List<V> padded(List<V> channels) {
        List<V> texel = new ArrayList<>(channels);
        texel.addAll(Collections.nCopies(CHANNELS - channels.size(), wave.constant(0)));
        return texel;
    }
}
