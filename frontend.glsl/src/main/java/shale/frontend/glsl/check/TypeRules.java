package shale.frontend.glsl.check;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.opcode.Bits;
import shale.ir.api.type.SpecExpression;

/** Makes array and structure types. */
public final class TypeRules {
    private final Checker checker;

    TypeRules(Checker checker) {
        this.checker = checker;
    }

    /** Fills in the sizes that a declared type leaves open, from the type of its initializer. */
    static GlslType sizedLike(GlslType declared, GlslType given) {
        if (declared instanceof ArrayType open && given instanceof ArrayType sized) {
            return (open.isUnsized() ? sized : open).with(sizedLike(open.element(), sized.element()));
        }
        return declared;
    }

    /** An array of a size, or without one. */
    public GlslType array(GlslType element, @Nullable Expression size, long position) {
        if (element == Special.VOID) {
            checker.log().error(position, "there are no arrays of 'void'");
        }
        if (element == Special.ERROR
                || element == Special.VOID
                || (element instanceof ArrayType
                        && !checker.dialect().require(Feature.ARRAYS_OF_ARRAYS, position, "an array of arrays"))) {
            return Special.ERROR;
        }
        checker.log().enforce(Limit.TYPE_NESTING, element.depth() + 1L, position);
        if (size == null) {
            return new ArrayType(element, ArrayType.UNSIZED);
        }
        if (size instanceof Expression.Binary binary
                && binary.operator() == Operator.COMMA
                && checker.dialect().has(Feature.GLSL_120)) {
            checker.log().error(size.position(), "the size of an array cannot be a sequence");
            return Special.ERROR;
        }
        boolean specialized = size.traits().constancy() == Traits.Constancy.SPECIALIZED
                && size.type().isIntegerScalar();
        SpecExpression symbolic = specialized ? checker.constants().symbolic(size) : null;
        OptionalLong length = symbolic != null
                ? OptionalLong.of(Bits.signed(symbolic.defaultValue(), Integer.SIZE))
                : checker.constants().requireInteger(size, "the size of an array");
        if (length.isEmpty()) {
            return Special.ERROR;
        }
        if (length.getAsLong() <= 0 || length.getAsLong() > Integer.MAX_VALUE) {
            checker.log().error(size.position(), "an array cannot have " + length.getAsLong() + " elements");
            return Special.ERROR;
        }
        return new ArrayType(
                element, (int) length.getAsLong(), symbolic instanceof SpecExpression.Literal ? null : symbolic);
    }

    public Declaration member(Token name, GlslType type, Qualifiers qualifiers) {
        Declaration member = new Declaration(name.text(), storable(type, name.position()), qualifiers, name.position());
        checker.precisions().apply(member);
        return member;
    }

    /** Checks that something can have a type: it is not void, and only its outermost size is open. */
    GlslType storable(GlslType type, long position) {
        if (type == Special.VOID) {
            checker.log().error(position, "only a function's result can be 'void'");
        } else if (type instanceof ArrayType array
                && array.element() instanceof ArrayType inner
                && hasOpenSize(inner)) {
            checker.log().error(position, "only the first size of '" + type + "' can be left out");
        } else {
            return type;
        }
        return Special.ERROR;
    }

    private static boolean hasOpenSize(GlslType type) {
        return type instanceof ArrayType array && (array.isUnsized() || hasOpenSize(array.element()));
    }

    public GlslType struct(@Nullable Token name, List<Declaration> members, long position) {
        StructType struct = aggregate(name == null ? "struct" : name.text(), members, false, position);
        for (Declaration member : members) {
            checker.names().checkNotReserved(member.name(), member.position());
            long memory = member.type().innermost() instanceof Opaque ? Qualifier.MEMORY | Qualifier.FORMAT.bit() : 0;
            checker.qualifiers()
                    .allowOnly(
                            member.qualifiers(),
                            Qualifier.PRECISION | memory,
                            "a member of a structure",
                            member.position());
            if (member.type().isUnsized() || member.type().innermost() == Special.ATOMIC_COUNTER) {
                checker.log().error(member.position(), "a structure cannot hold a '" + member.type() + "'");
            }
        }
        if (name != null
                && checker.scopes().isGlobal()
                && checker.unit().functions().containsKey(name.text())) {
            checker.log().error(name.position(), name.describe() + " is already the name of a function");
        } else if (name != null) {
            checker.names().declare(name, new Symbol.TypeName(struct, name.position()));
        }
        return struct;
    }

    /** What structures and blocks have in common. */
    StructType aggregate(String name, List<Declaration> members, boolean block, long position) {
        StructType struct = new StructType(name, members, block);
        checker.log().enforce(Limit.TYPE_NESTING, struct.depth(), position);
        checker.log().enforce(Limit.TYPE_MEMBERS, struct.nestedMembers(), position);
        for (int i = 0; i < members.size(); i++) {
            Declaration member = members.get(i);
            if (struct.indexOf(member.name()) != i) {
                checker.log().error(member.position(), "'" + name + "' already has a member '" + member.name() + "'");
            }
        }
        return struct;
    }
}
