package shale.frontend.glsl.check;

import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.ir.api.opcode.Floats;

/** Assignments and increments, and what may be written to. */
public final class Assignments {
    private final Checker checker;

    Assignments(Checker checker) {
        this.checker = checker;
    }

    public Expression assign(Expression written, @Nullable Operator operator, Expression value, long position) {
        return assignment(written, operator, value, false, position);
    }

    public Expression increment(Operator operator, Expression target, boolean yieldsOld, long position) {
        Numeric type = target.type() instanceof Numeric numeric ? Numeric.of(numeric.scalar(), 1) : Numeric.INT;
        long one = type.scalar().isFloat() ? Floats.bits(1, type.bitSize()) : 1;
        return assignment(target, operator, new Expression.Literal(type, position, one), yieldsOld, position);
    }

    private Expression assignment(
            Expression written, @Nullable Operator operator, Expression source, boolean yieldsOld, long position) {
        Expression target = writable(written);
        if (target.isInvalid()) {
            return target;
        }
        Expression value = operator == null
                ? plainValue(target, source, position)
                : compoundValue(target, operator, source, position);
        if (value.isInvalid()) {
            return value;
        }
        return new Expression.Assignment(
                target.type(), position, target.traits().guarded(), target, operator, value, yieldsOld);
    }

    private Expression plainValue(Expression target, Expression source, long position) {
        if (!checker.operators().isCopyable(target.type(), position)) {
            return checker.invalid(position, "a '" + target.type() + "' cannot be assigned to");
        }
        return checker.conversions().require(checker.operators().read(source), target.type(), "the assignment");
    }

    private Expression compoundValue(Expression target, Operator operator, Expression source, long position) {
        Expression old = checker.dialect().isStrict() ? checker.operators().read(target) : target;
        if (!(checker.operators().combine(operator, old, source, position) instanceof Expression.Binary result)) {
            return new Expression.Invalid(position);
        }
        if (result.type() != target.type()) {
            return checker.invalid(
                    position,
                    "'" + operator + "=' gives '" + result.type() + "', which cannot be stored in '" + target.type()
                            + "'");
        }
        return result.right();
    }

    /** Checks that an expression can be written to, and notes that its variable is. */
    Expression writable(Expression target) {
        if (target.isInvalid()) {
            return target;
        }
        String obstacle = obstacle(target);
        if (obstacle != null) {
            return checker.invalid(target.position(), "cannot write to " + obstacle);
        }
        GlslVariable root = target.root();
        if (root != null) {
            root.markWritten();
        }
        return target;
    }

    private static @Nullable String obstacle(Expression target) {
        if (Qualifier.READONLY.isIn(Selections.memoryQualifiers(target))) {
            return "something that is 'readonly'";
        }
        Expression rest = target;
        while (rest instanceof Expression.Selection selection) {
            if (selection instanceof Expression.Swizzle swizzle && repeats(swizzle.components())) {
                return "a swizzle that repeats a component";
            }
            if (selection.base().type() instanceof Reference) {
                return null;
            }
            rest = selection.base();
        }
        if (!(rest instanceof Expression.Use use)) {
            return "a computed value";
        }
        GlslVariable variable = use.variable();
        String kind = switch (variable.storage()) {
            case INPUT -> "the input '";
            case UNIFORM -> "the uniform '";
            default -> variable.has(Qualifier.CONST) ? "the constant '" : null;
        };
        return kind == null ? null : kind + variable.linkName() + "'";
    }

    private static boolean repeats(int[] components) {
        int seen = 0;
        for (int component : components) {
            seen |= 1 << component;
        }
        return Integer.bitCount(seen) != components.length;
    }
}
