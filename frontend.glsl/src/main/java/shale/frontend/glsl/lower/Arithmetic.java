package shale.frontend.glsl.lower;

import java.util.Objects;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.source.CompileException;
import shale.ir.core.library.Matrices;

/** The binary operators that evaluate both operands. */
record Arithmetic(Builder builder) {
    Datum apply(Operator operator, Datum left, GlslType leftType, Datum right, GlslType rightType) {
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            return new Datum.Plain(compare(operator == Operator.EQUAL, left, right, leftType));
        }
        if (leftType instanceof Reference reference) {
            return new Datum.Plain(
                    rightType instanceof Numeric offset
                            ? moved(
                                    left.value(),
                                    reference,
                                    operator == Operator.ADD ? Op.IADD : Op.ISUB,
                                    right.value(),
                                    offset)
                            : builder.op(Op.IDIV, builder.op(Op.ISUB, left.value(), right.value()), size(reference)));
        }
        Numeric first = (Numeric) leftType;
        Numeric second = (Numeric) rightType;
        if (!first.isMatrix() && !second.isMatrix()) {
            return new Datum.Plain(apply(operator, first.scalar(), left.value(), right.value()));
        }
        Value[] a = left.columns();
        Value[] b = right.columns();
        if (operator == Operator.MULTIPLY && !first.isScalar() && !second.isScalar()) {
            return first.isMatrix()
                    ? Datum.ofColumns(Matrices.product(builder, a, b))
                    : new Datum.Plain(Matrices.vectorTimes(builder, a[0], b));
        }
        return Datum.of(
                Math.max(a.length, b.length),
                i -> new Datum.Plain(apply(operator, first.scalar(), a[i % a.length], b[i % b.length])));
    }

    Value apply(Operator operator, Scalar scalar, Value a, Value b) {
        return switch (operator) {
            case ADD -> builder.op(pick(scalar, Op.FADD, Op.IADD, Op.IADD), a, b);
            case SUBTRACT -> builder.op(pick(scalar, Op.FSUB, Op.ISUB, Op.ISUB), a, b);
            case MULTIPLY -> builder.op(pick(scalar, Op.FMUL, Op.IMUL, Op.IMUL), a, b);
            case DIVIDE -> builder.op(pick(scalar, Op.FDIV, Op.IDIV, Op.UDIV), a, b);
            case REMAINDER -> builder.op(scalar.isSigned() ? Op.IREM : Op.UMOD, a, b);
            case SHIFT_LEFT, SHIFT_RIGHT ->
                builder.op(
                        operator == Operator.SHIFT_LEFT ? Op.ISHL : scalar.isSigned() ? Op.ISHR : Op.USHR,
                        a,
                        b.bitSize() == 32 ? b : builder.op(Op.U2U, 32, b));
            case BIT_AND, AND -> builder.op(Op.IAND, a, b);
            case BIT_OR, OR -> builder.op(Op.IOR, a, b);
            case BIT_XOR, XOR -> builder.op(Op.IXOR, a, b);
            case LESS -> builder.op(pick(scalar, Op.FLT, Op.ILT, Op.ULT), a, b);
            case GREATER -> apply(Operator.LESS, scalar, b, a);
            case GREATER_EQUAL -> builder.op(pick(scalar, Op.FGE, Op.IGE, Op.UGE), a, b);
            case LESS_EQUAL -> apply(Operator.GREATER_EQUAL, scalar, b, a);
            case EQUAL -> builder.op(scalar.isFloat() ? Op.FEQ : Op.IEQ, a, b);
            case NOT_EQUAL -> builder.op(scalar.isFloat() ? Op.FNE : Op.INE, a, b);
            case COMMA -> b;
        };
    }

    static Op pick(Scalar scalar, Op floats, Op signed, Op unsigned) {
        return scalar.isFloat() ? floats : scalar.isSigned() ? signed : unsigned;
    }

    private Value compare(boolean equal, Datum left, Datum right, GlslType type) {
        Numeric leaf = Places.leaf(type);
        if (leaf == null) {
            if (!(left instanceof Datum.Parts)) {
                throw new CompileException(
                        builder.shader().sources().locate(builder.position()),
                        "comparing arrays whose length is a specialization constant is not supported");
            }
            Value all = compare(equal, left.parts().get(0), right.parts().get(0), Places.partType(type, 0));
            for (int i = 1; i < left.parts().size(); i++) {
                all = builder.op(
                        equal ? Op.IAND : Op.IOR,
                        all,
                        compare(equal, left.parts().get(i), right.parts().get(i), Places.partType(type, i)));
            }
            return all;
        }
        if (leaf.isScalar()) {
            return apply(equal ? Operator.EQUAL : Operator.NOT_EQUAL, leaf.scalar(), left.value(), right.value());
        }
        boolean floats = leaf.scalar().isFloat();
        return builder.op(
                equal ? (floats ? Op.BALL_FEQUAL : Op.BALL_IEQUAL) : (floats ? Op.BANY_FNEQUAL : Op.BANY_INEQUAL),
                left.value(),
                right.value());
    }

    static MemoryLayout.Placed pointee(Reference reference) {
        Declaration block = Objects.requireNonNull(reference.target());
        return MemoryLayout.of(block.qualifiers()).place(block.type(), block.has(Qualifier.ROW_MAJOR));
    }

    private Value size(Reference reference) {
        return builder.shader()
                .constant(64, MemoryLayout.roundUp(pointee(reference).size(), reference.alignment()));
    }

    /** A reference moved by whole blocks. */
    Value moved(Value address, Reference reference, Op direction, Value count, Numeric countType) {
        Value wide =
                count.bitSize() == 64 ? count : builder.op(countType.scalar().isSigned() ? Op.I2I : Op.U2U, 64, count);
        return builder.op(direction, address, builder.op(Op.IMUL, wide, size(reference)));
    }
}
