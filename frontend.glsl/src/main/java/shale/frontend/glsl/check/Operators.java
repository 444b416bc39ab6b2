package shale.frontend.glsl.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Precision;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;

/** The unary, binary and conditional operators. */
public final class Operators {
    private final Checker checker;

    Operators(Checker checker) {
        this.checker = checker;
    }

    /** Checks that an expression has a value that can be read. */
    Expression read(Expression expression) {
        if (expression.type() == Special.VOID) {
            return checker.invalid(expression.position(), "this expression has no value: its type is 'void'");
        }
        if (expression.traits().cost() >= Traits.GUARDED
                && !expression.type().contains(Content.OPAQUE)
                && Qualifier.WRITEONLY.isIn(Selections.memoryQualifiers(expression))) {
            return checker.invalid(expression.position(), "this is 'writeonly' and cannot be read");
        }
        return expression;
    }

    public Expression condition(Expression expression) {
        return checker.conversions().require(read(expression), Numeric.BOOL, "a condition");
    }

    public Expression unary(Token operator, Expression argument) {
        Expression operand = read(argument);
        long position = operator.position();
        if (operand.isInvalid()
                || (operator.kind() == TokenKind.TILDE
                        && !checker.dialect().require(Feature.GLSL_130, position, "'~'"))) {
            return new Expression.Invalid(position);
        }
        if (operand.type() instanceof Numeric type && suits(operator.kind(), type)) {
            Traits traits = operand.traits();
            return operator.kind() == TokenKind.PLUS
                    ? new Expression.Construction(type, position, traits, List.of(operand))
                    : new Expression.Negation(type, position, traits, operand, operator.kind() != TokenKind.MINUS);
        }
        boolean vector = operator.kind() == TokenKind.NOT && operand.type().isOf(Scalar.BOOL);
        return checker.invalid(
                position,
                operator.describe() + " cannot be applied to '" + operand.type() + "'"
                        + (vector ? "; use not(...)" : ""));
    }

    private static boolean suits(TokenKind operator, Numeric type) {
        return switch (operator) {
            case NOT -> type == Numeric.BOOL;
            case TILDE -> type.scalar().isInteger();
            default -> type.scalar() != Scalar.BOOL;
        };
    }

    public Expression sequence(Expression left, long position, Expression right) {
        if (left.isInvalid() || right.isInvalid()) {
            return new Expression.Invalid(position);
        }
        Traits traits = left.traits().and(right.traits()).with(right.traits().precision());
        return new Expression.Binary(
                right.type(),
                position,
                checker.dialect().isAtLeast(430, 300) ? traits.guarded() : traits,
                Operator.COMMA,
                left,
                right);
    }

    public Expression binary(Operator operator, Expression left, Expression right, long position) {
        return combine(operator, read(left), right, position);
    }

    /** Applies an operator whose left operand has been checked. */
    Expression combine(Operator operator, Expression left, Expression second, long position) {
        Expression right = read(second);
        if (left.isInvalid()
                || right.isInvalid()
                || (isIntegerOnly(operator)
                        && !checker.dialect().require(Feature.GLSL_130, position, "this operator"))) {
            return new Expression.Invalid(position);
        }
        Expression result = left.type() instanceof Numeric a && right.type() instanceof Numeric b
                ? numeric(operator, left, a, right, b, position)
                : other(operator, left, right, position);
        return result != null
                ? result
                : checker.invalid(
                        position,
                        "'" + operator + "' cannot be applied to '" + left.type() + "' and '" + right.type() + "'");
    }

    private static boolean isIntegerOnly(Operator operator) {
        return operator.compareTo(Operator.REMAINDER) >= 0 && operator.compareTo(Operator.BIT_XOR) <= 0;
    }

    private @Nullable Expression numeric(
            Operator operator, Expression left, Numeric a, Expression right, Numeric b, long position) {
        if (operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT) {
            boolean fits = a.scalar().isInteger() && b.scalar().isInteger() && (b.isScalar() || b.hasShapeOf(a));
            return fits ? node(a, operator, left, right, position) : null;
        }
        Scalar scalar = checker.conversions().common(a.scalar(), b.scalar());
        Numeric result = scalar == null ? null : resultType(operator, a.with(scalar), b.with(scalar));
        if (scalar == null || result == null) {
            return null;
        }
        return node(
                result,
                operator,
                Conversions.apply(left, a.with(scalar)),
                Conversions.apply(right, b.with(scalar)),
                position);
    }

    private static @Nullable Numeric resultType(Operator operator, Numeric a, Numeric b) {
        boolean number = a.scalar() != Scalar.BOOL;
        return switch (operator) {
            case EQUAL, NOT_EQUAL -> a == b ? Numeric.BOOL : null;
            case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> number && a.isScalar() && a == b ? Numeric.BOOL : null;
            case AND, OR, XOR -> a == Numeric.BOOL && a == b ? a : null;
            case MULTIPLY -> number ? product(a, b) : null;
            default -> (isIntegerOnly(operator) ? a.scalar().isInteger() : number) ? perComponent(a, b) : null;
        };
    }

    private static @Nullable Numeric perComponent(Numeric a, Numeric b) {
        if (a.isScalar()) {
            return b;
        }
        return b.isScalar() || a == b ? a : null;
    }

    private static @Nullable Numeric product(Numeric a, Numeric b) {
        if (a.isMatrix() && !b.isScalar()) {
            return a.columns() == b.rows() ? Numeric.of(a.scalar(), b.columns(), a.rows()) : null;
        }
        if (a.isVector() && b.isMatrix()) {
            return a.rows() == b.rows() ? Numeric.of(a.scalar(), b.columns()) : null;
        }
        return perComponent(a, b);
    }

    /** Comparisons of aggregates, and arithmetic on references. */
    private @Nullable Expression other(Operator operator, Expression left, Expression right, long position) {
        GlslType type = left.type();
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            return type.equals(right.type()) && isCopyable(type, position)
                    ? node(Numeric.BOOL, operator, left, right, position)
                    : null;
        }
        if (operator == Operator.ADD && right.type() instanceof Reference && type.isIntegerScalar()) {
            return other(operator, right, left, position);
        }
        boolean offsets = (operator == Operator.ADD || operator == Operator.SUBTRACT)
                && right.type().isIntegerScalar();
        boolean subtracts = operator == Operator.SUBTRACT && right.type() == type;
        if (!(type instanceof Reference reference)
                || !(offsets || subtracts)
                || !checker.selections().allowsArithmetic(reference, position)) {
            return null;
        }
        return node(offsets ? type : Numeric.of(Scalar.INT64, 1), operator, left, right, position);
    }

    /** Whether values of a type can be assigned, compared and chosen between. */
    boolean isCopyable(GlslType type, long position) {
        if (type.contains(Content.OPAQUE | Content.UNSIZED)
                || (type.innermost() instanceof StructType struct && struct.isBlock())) {
            return false;
        }
        boolean arrays = checker.dialect().isEs() ? type.contains(Content.ARRAY) : type instanceof ArrayType;
        return !arrays || checker.dialect().require(Feature.GLSL_120, position, "using a whole array");
    }

    private static Expression node(GlslType type, Operator operator, Expression left, Expression right, long position) {
        return new Expression.Binary(type, position, left.traits().and(right.traits()), operator, left, right);
    }

    public Expression conditional(Expression test, Expression first, Expression second, long position) {
        Expression condition = condition(test);
        boolean valueless = first.type() == Special.VOID && second.type() == Special.VOID;
        Expression whenTrue = valueless ? first : read(first);
        Expression whenFalse = valueless ? second : read(second);
        if (condition.isInvalid() || whenTrue.isInvalid() || whenFalse.isInvalid()) {
            return new Expression.Invalid(position);
        }
        GlslType type =
                checker.conversions().allows(whenTrue.type(), whenFalse.type()) ? whenFalse.type() : whenTrue.type();
        if (!checker.conversions().allows(whenFalse.type(), type) || !isCopyable(type, position)) {
            return checker.invalid(
                    position, "'?:' cannot choose between '" + whenTrue.type() + "' and '" + whenFalse.type() + "'");
        }
        Traits traits =
                condition.traits().with(Precision.NONE).and(whenTrue.traits()).and(whenFalse.traits());
        return new Expression.Conditional(
                type,
                position,
                traits,
                condition,
                Conversions.apply(whenTrue, type),
                Conversions.apply(whenFalse, type));
    }
}
