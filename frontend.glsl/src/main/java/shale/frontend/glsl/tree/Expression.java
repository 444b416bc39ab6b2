package shale.frontend.glsl.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Special;

/** A typed expression. */
public sealed interface Expression {
    GlslType type();

    long position();

    Traits traits();

    default boolean isInvalid() {
        return type() == Special.ERROR;
    }

    /** The variable that a chain of selections starts at, or null if it starts at a computed value or a pointer. */
    default @Nullable GlslVariable root() {
        Expression rest = this;
        while (rest instanceof Selection selection && !(selection.base().type() instanceof Reference)) {
            rest = selection.base();
        }
        return rest instanceof Use use ? use.variable() : null;
    }

    /** Stands for something that was reported. */
    record Invalid(long position) implements Expression {
        @Override
        public GlslType type() {
            return Special.ERROR;
        }

        @Override
        public Traits traits() {
            return Traits.CONSTANT;
        }
    }

    record Literal(Numeric type, long position, long bits) implements Expression {
        @Override
        public Traits traits() {
            return Traits.CONSTANT;
        }
    }

    record Use(GlslType type, long position, Traits traits, GlslVariable variable) implements Expression {}

    /** A part of something, which can be assigned to if the whole can. */
    sealed interface Selection extends Expression {
        Expression base();
    }

    record Index(GlslType type, long position, Traits traits, Expression base, Expression index) implements Selection {}

    /** A member of a structure, of a block, or of the block that a reference points at. */
    record Member(GlslType type, long position, Traits traits, Expression base, Declaration member, int index)
            implements Selection {}

    /** The components are packed two bits each, the first one lowest. */
    record Swizzle(Numeric type, long position, Traits traits, Expression base, int packed) implements Selection {
        public int[] components() {
            int[] components = new int[type.rows()];
            for (int i = 0; i < components.length; i++) {
                components[i] = packed >> 2 * i & 3;
            }
            return components;
        }
    }

    /** The length of an array, where it is no plain constant. */
    record Length(long position, Traits traits, Expression array) implements Expression {
        @Override
        public GlslType type() {
            return Numeric.INT;
        }
    }

    /** A minus sign, or with {@code bitwise} a complement or a logical not. */
    record Negation(Numeric type, long position, Traits traits, Expression operand, boolean bitwise)
            implements Expression {}

    /** Except in shifts, sequences and pointer arithmetic, both operands have the same kind of component. */
    record Binary(GlslType type, long position, Traits traits, Operator operator, Expression left, Expression right)
            implements Expression {}

    /** With an operator it is a compound assignment or an increment, which may yield the value from before. */
    record Assignment(
            GlslType type,
            long position,
            Traits traits,
            Expression target,
            @Nullable Operator operator,
            Expression value,
            boolean yieldsOld)
            implements Expression {}

    record Conditional(
            GlslType type,
            long position,
            Traits traits,
            Expression condition,
            Expression whenTrue,
            Expression whenFalse)
            implements Expression {}

    /** A constructor or an implicit conversion. The arguments of an array or a structure have its parts' types. */
    record Construction(GlslType type, long position, Traits traits, List<Expression> arguments)
            implements Expression {}

    /** Arguments are converted to the parameters' types, except those of {@code out} parameters. */
    record Call(GlslType type, long position, Traits traits, Signature callee, List<Expression> arguments)
            implements Expression {}
}
