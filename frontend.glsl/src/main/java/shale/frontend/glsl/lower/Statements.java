package shale.frontend.glsl.lower;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Statement;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Special;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.build.Local;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;

/** Lowers statements. */
final class Statements {
    /**
     * Where the jumps in the current statement go.
     *
     * @param result where a return puts its value
     */
    record Exits(
            @Nullable Region onBreak,
            @Nullable Region onContinue,
            Region onReturn,
            Place result,
            Declaration function) {}

    private final Lowering lowering;
    private final StructuredBuilder builder;

    Statements(Lowering lowering) {
        this.lowering = lowering;
        builder = lowering.builder;
    }

    void lower(Statement statement, Exits exits) {
        if (!builder.isReachable()) {
            return;
        }
        lowering.enter(exits.function().position());
        if (statement instanceof Statement.Evaluate evaluate) {
            lowering.expressions.discard(evaluate.expression());
        } else if (statement instanceof Statement.Declare declare) {
            declare(declare.variable());
        } else if (statement instanceof Statement.Sequence sequence) {
            for (Statement inner : sequence.statements()) {
                lower(inner, exits);
            }
        } else if (statement instanceof Statement.Branch branch) {
            branch(branch, exits);
        } else if (statement instanceof Statement.Repeat repeat) {
            repeat(repeat, exits);
        } else if (statement instanceof Statement.Switch selection) {
            select(selection, exits);
        } else if (statement instanceof Statement.Return exit) {
            giveBack(exit, exits);
        } else {
            exit((Statement.Exit) statement, exits);
        }
        lowering.leave();
    }

    void declare(GlslVariable variable) {
        Expression initializer = variable.initializer();
        if (variable.constancy() == Traits.Constancy.CONSTANT
                || (variable.has(Qualifier.CONSTANT_ID) && !variable.isUsed())) {
            return;
        }
        if (variable.has(Qualifier.CONSTANT_ID)) {
            bind(variable, lowering.constant(variable));
        } else {
            lowering.moveTo(variable.position());
            bind(variable, initializer == null ? null : lowering.expressions.value(initializer));
        }
    }

    /** A variable that is never written again is its value. */
    void bind(GlslVariable variable, @Nullable Datum value) {
        if (value != null && variable.has(Qualifier.PRECISE)) {
            lowering.exactness.require(value);
        }
        if (value != null
                && (variable.type().contains(Content.OPAQUE)
                        || !variable.isWritten() && !variable.type().contains(Content.ARRAY))) {
            lowering.bindings.put(
                    variable, value instanceof Datum.Located located ? located.place() : new Place.Held(value));
            return;
        }
        variable.fitToIndices();
        Place place = lowering.places.allocate(variable.name(), variable.type());
        if (value != null) {
            lowering.places.store(place, variable.type(), value);
        }
        lowering.bindings.put(variable, place);
    }

    private void branch(Statement.Branch branch, Exits exits) {
        Value condition = lowering.expressions.value(branch.condition()).value();
        if (condition instanceof Constant known) {
            lower(known.bits() != 0 ? branch.whenTrue() : branch.whenFalse(), exits);
            return;
        }
        lowering.moveTo(branch.position());
        builder.beginIf(condition).setHint(branch.hint());
        lower(branch.whenTrue(), exits);
        builder.beginElse();
        lower(branch.whenFalse(), exits);
        builder.endIf();
    }

    private void repeat(Statement.Repeat repeat, Exits exits) {
        lowering.moveTo(repeat.position());
        Region loop = builder.beginLoop(repeat.hint());
        if (repeat.testsFirst()) {
            test(repeat, loop, exits);
        }
        Region body = builder.beginScope();
        lower(repeat.body(), new Exits(loop, body, exits.onReturn(), exits.result(), exits.function()));
        builder.endScope();
        lower(repeat.step(), exits);
        if (!repeat.testsFirst() && builder.isReachable()) {
            test(repeat, loop, exits);
        }
        builder.endLoop();
    }

    private void test(Statement.Repeat repeat, Region loop, Exits exits) {
        lower(repeat.beforeTest(), exits);
        Expression condition = repeat.condition();
        if (condition != null) {
            builder.beginIf(
                    builder.op(Op.INOT, lowering.expressions.value(condition).value()));
            builder.leave(loop);
            builder.endIf();
        }
    }

    private void select(Statement.Switch selection, Exits exits) {
        Value selector = lowering.expressions.value(selection.selector()).value();
        lowering.moveTo(selection.position());
        Region scope = builder.beginScope();
        Exits inner = new Exits(scope, exits.onContinue(), exits.onReturn(), exits.result(), exits.function());
        // A variable that one case declares is in scope in the later ones.
        for (Statement.Group group : selection.groups()) {
            declarations(group.statements()).forEach(variable -> bind(variable, null));
        }
        Local falling = builder.declare(builder.bool(false));
        for (Statement.Group group : selection.groups()) {
            if (!builder.isReachable()) {
                break;
            }
            builder.beginIf(builder.op(Op.IOR, builder.read(falling), selects(selection, group, selector)));
            group.statements().forEach(statement -> lowerInCase(statement, inner));
            if (builder.isReachable()) {
                builder.write(falling, builder.bool(true));
            }
            builder.endIf();
        }
        builder.endScope();
    }

    private static Stream<GlslVariable> declarations(List<Statement> statements) {
        return statements.stream()
                .flatMap(statement -> statement instanceof Statement.Sequence sequence
                        ? declarations(sequence.statements())
                        : statement instanceof Statement.Declare declare
                                ? Stream.of(declare.variable())
                                : Stream.empty())
                .filter(variable -> variable.constancy() != Traits.Constancy.CONSTANT);
    }

    private void lowerInCase(Statement statement, Exits exits) {
        if (statement instanceof Statement.Sequence sequence) {
            sequence.statements().forEach(inner -> lowerInCase(inner, exits));
        } else if (!(statement instanceof Statement.Declare declare)) {
            lower(statement, exits);
        } else if (builder.isReachable() && declare.variable().constancy() != Traits.Constancy.CONSTANT) {
            GlslVariable variable = declare.variable();
            Expression initializer = variable.initializer();
            if (initializer != null) {
                lowering.places.store(
                        lowering.placeOf(variable), variable.type(), lowering.expressions.value(initializer));
            }
        }
    }

    private Value selects(Statement.Switch selection, Statement.Group group, Value selector) {
        Value any = builder.bool(false);
        for (Statement.Group other : selection.groups()) {
            for (long label : (other == group) != group.isDefault() ? other.labels() : List.<Long>of()) {
                any = builder.op(Op.IOR, any, builder.op(Op.IEQ, selector, builder.integerLike(selector, label)));
            }
        }
        return group.isDefault() ? builder.op(Op.INOT, any) : any;
    }

    private void giveBack(Statement.Return exit, Exits exits) {
        Expression expression = exit.value();
        if (expression != null) {
            Datum value = lowering.expressions.value(expression);
            if (exits.function().has(Qualifier.PRECISE)) {
                lowering.exactness.require(value);
            }
            if (exits.function().type() != Special.VOID) {
                lowering.places.store(exits.result(), exits.function().type(), value);
            }
        }
        lowering.moveTo(exit.position());
        builder.leave(exits.onReturn());
    }

    private void exit(Statement.Exit exit, Exits exits) {
        lowering.moveTo(exit.position());
        switch (exit.kind()) {
            case BREAK -> builder.leave(Objects.requireNonNull(exits.onBreak()));
            case CONTINUE -> builder.leave(Objects.requireNonNull(exits.onContinue()));
            case DISCARD -> builder.emit(Intrinsic.of(IntrinsicOp.TERMINATE).with(Role.CONDITION, builder.bool(true)));
            case DEMOTE -> builder.emit(Intrinsic.of(IntrinsicOp.DEMOTE).with(Role.CONDITION, builder.bool(true)));
        }
    }
}
