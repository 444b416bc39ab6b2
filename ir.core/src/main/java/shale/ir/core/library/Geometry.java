package shale.ir.core.library;

import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Functions of whole vectors. A scalar counts as a vector of one. */
public final class Geometry {
    private Geometry() {}

    public static Value dot(Builder builder, Value a, Value b) {
        return builder.op(a.width() == 1 ? Op.FMUL : Op.FDOT, a, b);
    }

    public static Value length(Builder builder, Value x) {
        return x.width() == 1 ? builder.op(Op.FABS, x) : builder.op(Op.FSQRT, dot(builder, x, x));
    }

    public static Value distance(Builder builder, Value a, Value b) {
        return length(builder, builder.op(Op.FSUB, a, b));
    }

    public static Value normalize(Builder builder, Value x) {
        return x.width() == 1
                ? builder.op(Op.FSIGN, x)
                : builder.op(Op.FMUL, x, builder.op(Op.FRSQ, dot(builder, x, x)));
    }

    public static Value cross(Builder builder, Value a, Value b) {
        return builder.op(
                Op.FSUB,
                builder.op(Op.FMUL, builder.swizzle(a, 1, 2, 0), builder.swizzle(b, 2, 0, 1)),
                builder.op(Op.FMUL, builder.swizzle(a, 2, 0, 1), builder.swizzle(b, 1, 2, 0)));
    }

    public static Value faceForward(Builder builder, Value normal, Value incident, Value reference) {
        return builder.op(
                Op.BCSEL,
                Elementary.isNegative(builder, dot(builder, reference, incident)),
                normal,
                builder.op(Op.FNEG, normal));
    }

    public static Value reflect(Builder builder, Value incident, Value normal) {
        return builder.op(
                Op.FSUB,
                incident,
                builder.op(Op.FMUL, normal, Elementary.scale(builder, dot(builder, normal, incident), 2)));
    }

    /** The ratio of the indices of refraction may have another size than the vectors. */
    public static Value refract(Builder builder, Value incident, Value normal, Value ratio) {
        Value eta = ratio.bitSize() == normal.bitSize() ? ratio : builder.op(Op.F2F, normal.bitSize(), ratio);
        Value cosine = dot(builder, normal, incident);
        Value sineSquared = Elementary.from(builder, 1, builder.op(Op.FMUL, cosine, cosine));
        Value k = Elementary.from(builder, 1, builder.op(Op.FMUL, builder.op(Op.FMUL, eta, eta), sineSquared));
        Value along = builder.op(Op.FADD, builder.op(Op.FMUL, eta, cosine), builder.op(Op.FSQRT, k));
        Value bent = builder.op(Op.FSUB, builder.op(Op.FMUL, eta, incident), builder.op(Op.FMUL, along, normal));
        return builder.op(Op.BCSEL, Elementary.isNegative(builder, k), builder.floatLike(bent, 0), bent);
    }
}
