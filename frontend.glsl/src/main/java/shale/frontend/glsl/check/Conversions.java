package shale.frontend.glsl.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;

/** The implicit conversions, and how they rank when overloads compete. */
final class Conversions {
    private final Dialect dialect;
    private final Log log;

    Conversions(Dialect dialect, Log log) {
        this.dialect = dialect;
        this.log = log;
    }

    boolean allows(GlslType from, GlslType to) {
        if (from instanceof Numeric source && to instanceof Numeric target) {
            return source.hasShapeOf(target) && allows(source.scalar(), target.scalar());
        }
        return from.equals(to);
    }

    boolean allows(Scalar from, Scalar to) {
        if (from == to) {
            return true;
        }
        if (from == Scalar.BOOL || from.compareTo(to) > 0 || from.bitSize() > to.bitSize()) {
            return false;
        }
        if (dialect.has(Feature.SIZED_TYPES)) {
            return true;
        }
        if (from == Scalar.INT && to == Scalar.UINT) {
            return dialect.has(Feature.RANKED_CONVERSIONS);
        }
        return dialect.has(Feature.IMPLICIT_CONVERSIONS) && !(from == Scalar.UINT && to == Scalar.INT64);
    }

    /** The component type that two operands meet in, or null. */
    @Nullable
    Scalar common(Scalar a, Scalar b) {
        if (allows(a, b)) {
            return b;
        }
        if (allows(b, a)) {
            return a;
        }
        Scalar wider = a.bitSize() == Long.SIZE || b.bitSize() == Long.SIZE ? Scalar.DOUBLE : Scalar.FLOAT;
        return dialect.has(Feature.SIZED_TYPES) && allows(a, wider) && allows(b, wider) ? wider : null;
    }

    /** Whether converting to one type is better than converting to another. Two conversions may be equally good. */
    boolean isBetter(GlslType from, GlslType one, GlslType other) {
        if (one.equals(other) || other.equals(from) || one.equals(from)) {
            return one.equals(from) && !other.equals(from);
        }
        Scalar source = ((Numeric) from).scalar();
        Scalar first = ((Numeric) one).scalar();
        Scalar second = ((Numeric) other).scalar();
        if (isPromotion(source, first) != isPromotion(source, second)) {
            return isPromotion(source, first);
        }
        if (first.isFloat() == second.isFloat()) {
            return first == Scalar.FLOAT || (second != Scalar.FLOAT && first.compareTo(second) < 0);
        }
        return first.isInteger() && (dialect.has(Feature.SIZED_TYPES) || second == Scalar.DOUBLE);
    }

    private static boolean isPromotion(Scalar from, Scalar to) {
        return from.base() == to.base() && to.bitSize() == (from == Scalar.FLOAT ? Long.SIZE : Integer.SIZE);
    }

    /** Converts an expression whose type is known to allow it. */
    static Expression apply(Expression expression, GlslType to) {
        return expression.type().equals(to)
                ? expression
                : new Expression.Construction(to, expression.position(), expression.traits(), List.of(expression));
    }

    /** Converts an expression, or reports that it cannot serve as {@code role}. */
    Expression require(Expression expression, GlslType to, String role) {
        if (allows(expression.type(), to)) {
            return apply(expression, to);
        }
        if (!expression.isInvalid() && to != Special.ERROR) {
            boolean explicit = expression.type() instanceof Numeric from
                    && to instanceof Numeric target
                    && from.hasShapeOf(target);
            log.error(
                    expression.position(),
                    role + " needs '" + to + "', but this is '" + expression.type() + "'"
                            + (explicit ? "; convert it with " + to + "(...)" : ""));
        }
        return new Expression.Invalid(expression.position());
    }
}
