package shale.frontend.glsl.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Construct;

/** A checked statement. */
public sealed interface Statement {
    Statement EMPTY = new Sequence(List.of());

    record Sequence(List<Statement> statements) implements Statement {}

    /** Brings a local variable into being, with its initializer if it has one. */
    record Declare(GlslVariable variable) implements Statement {}

    record Evaluate(Expression expression) implements Statement {}

    record Branch(long position, Expression condition, Statement whenTrue, Statement whenFalse, Construct.Hint hint)
            implements Statement {}

    /**
     * Any loop.
     *
     * @param beforeTest the declaration in a condition such as {@code while (bool more = next())}
     * @param testsFirst false for {@code do}
     */
    record Repeat(
            long position,
            Statement beforeTest,
            @Nullable Expression condition,
            Statement body,
            Statement step,
            boolean testsFirst,
            Construct.Hint hint)
            implements Statement {}

    record Switch(long position, Expression selector, List<Group> groups) implements Statement {}

    /** The labels that stand together in a switch, and the statements up to the next ones. */
    record Group(List<Long> labels, boolean isDefault, List<Statement> statements) {}

    record Return(long position, @Nullable Expression value) implements Statement {}

    record Exit(long position, ExitKind kind) implements Statement {}

    /** The jumps that carry no value. */
    enum ExitKind {
        BREAK,
        CONTINUE,
        DISCARD,
        DEMOTE
    }
}
