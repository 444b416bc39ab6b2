package shale.ir.core.library;

import java.util.Arrays;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;

/** Vectors of 32-bit floats packed into one 32-bit word, the first component lowest. */
public final class Packing {
    private Packing() {}

    /** Two components get 16 bits each, and four get 8. */
    public static Value packNormalized(Builder builder, Value vector, boolean signed) {
        int bits = Integer.SIZE / vector.width();
        Value clamped = signed
                ? builder.op(
                        Op.FMIN,
                        builder.op(Op.FMAX, vector, builder.floatLike(vector, -1)),
                        builder.floatLike(vector, 1))
                : builder.op(Op.FSAT, vector);
        Value rounded = builder.op(Op.FROUND_EVEN, Elementary.scale(builder, clamped, largest(bits, signed)));
        Value fields = signed
                ? builder.op(Op.IAND, builder.op(Op.F2I, 32, rounded), builder.int32(Bits.mask(bits)))
                : builder.op(Op.F2U, 32, rounded);
        Value word = builder.component(fields, 0);
        for (int i = 1; i < vector.width(); i++) {
            word = builder.op(
                    Op.IOR, word, builder.op(Op.ISHL, builder.component(fields, i), builder.int32((long) i * bits)));
        }
        return word;
    }

    public static Value unpackNormalized(Builder builder, Value word, int width, boolean signed) {
        int bits = Integer.SIZE / width;
        long[] offsets = new long[width];
        Arrays.setAll(offsets, i -> (long) i * bits);
        Value fields = builder.op(
                signed ? Op.IBITFIELD_EXTRACT : Op.UBITFIELD_EXTRACT,
                word,
                builder.shader().constant(32, offsets),
                builder.int32(bits));
        Value whole = builder.op(signed ? Op.I2F : Op.U2F, 32, fields);
        Value scaled = builder.op(Op.FDIV, whole, builder.floatLike(whole, largest(bits, signed)));
        return signed ? builder.op(Op.FMAX, scaled, builder.floatLike(scaled, -1)) : scaled;
    }

    public static Value packHalves(Builder builder, Value pair) {
        return builder.bitcast(Elementary.exactly(builder, () -> builder.op(Op.F2F, 16, pair)), 32);
    }

    public static Value unpackHalves(Builder builder, Value word) {
        return Elementary.exactly(builder, () -> builder.op(Op.F2F, 32, builder.bitcast(word, 16)));
    }

    private static double largest(int bits, boolean signed) {
        return Bits.mask(signed ? bits - 1 : bits);
    }
}
