package shale.isa.gcn.image;

import java.util.List;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.BufferDescriptor;
import shale.isa.gcn.stage.WaveBuilder;

/** Answers questions about the size of a buffer or an image. */
final class Queries<V> {
    private static final int SIZE_WORD = 2;
    private static final int STRIDE_BITS = 14;
    private static final int THREE_WORDS = 12;
    private static final int LEVELS_CHANNEL = 3;

    /** In an image's descriptor, where a multisampled one keeps the logarithm of its sample count. */
    private static final int SAMPLES_WORD = 3;

    private static final int SAMPLES_OFFSET = 16;
    private static final int SAMPLES_BITS = 4;

    private final WaveBuilder<V> wave;
    private final Texels<V> texels;

    Queries(WaveBuilder<V> wave) {
        this.wave = wave;
        texels = new Texels<>(wave);
    }

    void define(Intrinsic query) {
        switch (query.op()) {
            case BUFFER_SIZE -> wave.defineScalar(query, wave.descriptor(query).get(SIZE_WORD));
            case IMAGE_SAMPLES -> {
                V logarithm = wave.field(wave.descriptor(query).get(SAMPLES_WORD), SAMPLES_OFFSET, SAMPLES_BITS);
                wave.defineScalar(query, wave.apply(Op.ISHL, wave.constant(1), logarithm));
            }
            case IMAGE_LEVELS ->
                wave.defineScalar(query, information(query, 1 << LEVELS_CHANNEL).get(LEVELS_CHANNEL));
            default -> texels.define(query, size(query), BaseType.INT);
        }
    }

    private List<V> information(Intrinsic query, int channels) {
        V level = query.has(Role.LOD) ? wave.of(query, Role.LOD) : wave.constant(0);
        return texels.read(query, Opcode.IMAGE_GET_RESINFO, List.of(level), channels);
    }

    private List<V> size(Intrinsic query) {
        Type.Image image = query.image();
        int used = query.usedComponents();
        if (image.dimension() == Type.Dimension.BUFFER) {
            return List.of(elements(wave.descriptor(query)));
        }
        if (Texels.hasHiddenAxis(image, wave.chip())) {
            List<V> size = information(query, (used & 1) | (used & 2) << 1);
            return List.of(size.get(0), size.get(2));
        }
        List<V> size = information(query, used);
        if (image.dimension() == Type.Dimension.CUBE && image.arrayed()) {
            // The hardware counts faces.
            size.set(2, half(third(size.get(2))));
        }
        return size;
    }

    /** On gfx803 the size of a texel buffer is in bytes. Its stride is a power of two, or three words. */
    private V elements(List<V> descriptor) {
        if (wave.chip() == Chip.GFX900) {
            return descriptor.get(SIZE_WORD);
        }
        V stride = wave.field(descriptor.get(1), BufferDescriptor.STRIDE_SHIFT, STRIDE_BITS);
        V units = wave.apply(Op.USHR, descriptor.get(SIZE_WORD), wave.apply(Op.FIND_LSB, stride));
        return wave.apply(Op.BCSEL, wave.apply(Op.INE, stride, wave.constant(THREE_WORDS)), units, third(units));
    }

    private V third(V number) {
        return half(wave.apply(Op.UMUL_HIGH, number, wave.constant(0xaaaaaaab)));
    }

    private V half(V number) {
        return wave.apply(Op.USHR, number, wave.constant(1));
    }
}
