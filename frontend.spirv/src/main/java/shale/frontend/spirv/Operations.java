package shale.frontend.spirv;

import java.util.Arrays;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.ir.core.library.Elementary;
import shale.ir.core.library.Matrices;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Spv;

/** Translates the core arithmetic, comparisons and conversions. */
final class Operations {
    private static final int TO_NEAREST_EVEN = 0;
    private static final int TOWARD_ZERO = 1;

    private final Translation translation;
    private final Terms terms;
    private final Builder builder;

    Operations(Translation translation, Terms terms) {
        this.translation = translation;
        this.terms = terms;
        builder = translation.builder;
    }

    /** Applies an opcode, bringing counts and exponents to the 32 bits that the IR has for them, and its result back. */
    static Value apply(Translation translation, Op op, int bitSize, Value[] operands) {
        if (operands.length != op.semantics().operands().size()) {
            throw Refusal.malformed("'" + op + "' has the wrong number of operands");
        }
        Arrays.setAll(
                operands,
                i -> op.operand(i).sizes() == 32 && op.operand(i).base() != BaseType.FLOAT
                        ? translation.integer32(operands[i])
                        : operands[i]);
        Builder builder = translation.builder;
        return op.result().isFixed() && op.result().sizes() != bitSize
                ? builder.op(Op.I2I, bitSize, builder.op(op, operands))
                : builder.op(op, bitSize, operands);
    }

    Value evaluate(Statement statement) {
        Spv opcode = statement.opcode();
        int bitSize = translation.types.vector(statement.type()).bitSize();
        if (opcode == Spv.MatrixTimesVector || opcode == Spv.VectorTimesMatrix) {
            return opcode == Spv.MatrixTimesVector
                    ? Matrices.timesVector(builder, columns(statement, 0), terms.value(statement.get(1)))
                    : Matrices.vectorTimes(builder, terms.value(statement.get(0)), columns(statement, 1));
        }
        Value[] operands = terms.values(statement, 0);
        Op op = opcode == Spv.FConvert ? conversion(statement) : opcode.op();
        return op != null
                ? apply(translation, op, bitSize, operands)
                : composed(statement, bitSize, operands[0], operands[operands.length - 1]);
    }

    private Op conversion(Statement statement) {
        Integer rounding = translation.module.decorations.of(statement.result()).get(Decoration.FPRoundingMode);
        if (rounding != null && rounding != TO_NEAREST_EVEN && rounding != TOWARD_ZERO) {
            throw Refusal.unsupported("rounding toward an infinity");
        }
        return rounding == null ? Op.F2F : rounding == TOWARD_ZERO ? Op.F2F_RTZ : Op.F2F_RTNE;
    }

    private Value composed(Statement statement, int bitSize, Value a, Value b) {
        return switch (statement.opcode()) {
            case VectorTimesScalar -> builder.op(Op.FMUL, a, b);
            case FMod -> Elementary.mod(builder, a, b);
            case FRem ->
                builder.op(Op.FSUB, a, builder.op(Op.FMUL, b, builder.op(Op.FTRUNC, builder.op(Op.FDIV, a, b))));
            case IsNan -> Elementary.isNaN(builder, a);
            case IsInf -> Elementary.isInfinite(builder, a);
            case Any -> builder.op(Op.BANY_INEQUAL, a, builder.integerLike(a, 0));
            case All -> builder.op(Op.BALL_IEQUAL, a, builder.integerLike(a, -1));
            case ConvertPtrToU, ConvertUToPtr -> a.bitSize() == bitSize ? a : builder.op(Op.U2U, bitSize, a);
            case QuantizeToF16 -> Elementary.exactly(builder, () -> quantized(a));
            case UGreaterThan -> builder.op(Op.ULT, b, a);
            case SGreaterThan -> builder.op(Op.ILT, b, a);
            case ULessThanEqual -> builder.op(Op.UGE, b, a);
            case SLessThanEqual -> builder.op(Op.IGE, b, a);
            case FOrdGreaterThan -> builder.op(Op.FLT, b, a);
            case FOrdLessThanEqual -> builder.op(Op.FGE, b, a);
            case FOrdNotEqual -> differ(a, b);
            case FUnordEqual -> builder.op(Op.INOT, differ(a, b));
            case FUnordLessThan -> unless(Op.FGE, a, b);
            case FUnordGreaterThan -> unless(Op.FGE, b, a);
            case FUnordLessThanEqual -> unless(Op.FLT, b, a);
            case FUnordGreaterThanEqual -> unless(Op.FLT, a, b);
            default -> throw Refusal.unsupported(statement + ", in this place,");
        };
    }

    private Value quantized(Value value) {
        Value tiny =
                builder.op(Op.FLT, builder.op(Op.FABS, value), builder.floatLike(value, Floats.smallestNormal(16)));
        Value zero = builder.op(Op.IAND, value, builder.integerLike(value, Bits.signBit(32)));
        return builder.op(Op.BCSEL, tiny, zero, builder.op(Op.F2F, 32, builder.op(Op.F2F, 16, value)));
    }

    /** These comparisons are chosen for what they do with a NaN, so they are exact. */
    private Value unless(Op comparison, Value a, Value b) {
        return Elementary.exactly(builder, () -> builder.op(Op.INOT, builder.op(comparison, a, b)));
    }

    private Value differ(Value a, Value b) {
        return Elementary.exactly(
                builder, () -> builder.op(Op.IOR, builder.op(Op.FLT, a, b), builder.op(Op.FLT, b, a)));
    }

    Term withHighPart(Statement statement) {
        Value a = terms.value(statement.get(0));
        Value b = terms.value(statement.get(1));
        return switch (statement.opcode()) {
            case IAddCarry -> Term.of(builder.op(Op.IADD, a, b), builder.op(Op.UADD_CARRY, a, b));
            case ISubBorrow -> Term.of(builder.op(Op.ISUB, a, b), builder.op(Op.USUB_BORROW, a, b));
            default ->
                Term.of(
                        builder.op(Op.IMUL, a, b),
                        builder.op(statement.opcode() == Spv.UMulExtended ? Op.UMUL_HIGH : Op.IMUL_HIGH, a, b));
        };
    }

    Value[] matrix(Statement statement) {
        return switch (statement.opcode()) {
            case Transpose -> Matrices.transpose(builder, columns(statement, 0));
            case MatrixTimesMatrix -> Matrices.product(builder, columns(statement, 0), columns(statement, 1));
            case OuterProduct ->
                Matrices.outerProduct(builder, terms.value(statement.get(0)), terms.value(statement.get(1)));
            default ->
                terms.get(statement.get(0))
                        .map(column -> builder.op(Op.FMUL, column, terms.value(statement.get(1))))
                        .columns();
        };
    }

    private Value[] columns(Statement statement, int operand) {
        return terms.get(statement.get(operand)).columns();
    }
}
