package shale.frontend.glsl.check;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.Predeclared;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Precision;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;

/** Indexing, members, swizzles and {@code length()}. */
public final class Selections {
    public static final List<String> COMPONENT_SETS = List.of("xyzw", "rgba", "stpq");

    private final Checker checker;

    Selections(Checker checker) {
        this.checker = checker;
    }

    /** The memory qualifiers of the variable and the members that a selection goes through. */
    static long memoryQualifiers(Expression expression) {
        long found = 0;
        Expression rest = expression;
        while (rest instanceof Expression.Selection selection) {
            if (selection instanceof Expression.Member member) {
                found |= member.member().qualifiers().among(Qualifier.MEMORY);
            }
            if (selection.base().type() instanceof Reference) {
                return found;
            }
            rest = selection.base();
        }
        boolean qualified = rest instanceof Expression.Use && !(rest.type() instanceof Reference);
        return qualified
                ? found | ((Expression.Use) rest).variable().qualifiers().among(Qualifier.MEMORY)
                : found;
    }

    /** The variable or member that an expression names directly, or null. */
    static @Nullable Declaration declarationOf(Expression expression) {
        if (expression instanceof Expression.Member member) {
            return member.member();
        }
        return expression instanceof Expression.Use use ? use.variable() : null;
    }

    public Expression index(Expression base, Expression subscript, long position) {
        Expression index = checker.operators().read(subscript);
        if (base.isInvalid() || index.isInvalid()) {
            return new Expression.Invalid(position);
        }
        if (!index.type().isIntegerScalar()) {
            return checker.invalid(index.position(), "an index must be an integer, not '" + index.type() + "'");
        }
        if (base.type() instanceof Reference) {
            return checker.operators().binary(Operator.ADD, base, index, position);
        }
        GlslType element;
        boolean fine;
        if (base.type() instanceof ArrayType array) {
            element = array.element();
            fine = index.traits().isConstant()
                    ? checkConstantIndex(base, array, index)
                    : checkVariableIndex(base, array, index);
        } else if (base.type() instanceof Numeric numeric && !numeric.isScalar()) {
            element = numeric.element();
            fine = !index.traits().isConstant()
                    || isWithin(index, checker.constants().integer(index), numeric.length(), numeric);
        } else {
            return checker.invalid(position, "a '" + base.type() + "' cannot be indexed");
        }
        Traits traits = base.traits().and(index.traits()).with(base.traits().precision());
        return fine
                ? new Expression.Index(
                        element, position, index.traits().isRuntime() ? traits.guarded() : traits, base, index)
                : new Expression.Invalid(position);
    }

    private boolean checkConstantIndex(Expression base, ArrayType array, Expression index) {
        long value = checker.constants().integer(index);
        Declaration declaration = declarationOf(base);
        int length = array.isUnsized() || array.symbolicLength() != null ? Integer.MAX_VALUE : array.length();
        if (array.isUnsized() && declaration instanceof GlslVariable variable && variable.isPredeclared()) {
            length = Predeclared.MAX_ARRAY_LENGTH;
        }
        boolean within = isWithin(index, value, length, array);
        if (within && array.isUnsized() && declaration != null) {
            declaration.noteIndex((int) value);
        }
        return within;
    }

    private boolean isWithin(Expression index, long value, int length, GlslType indexed) {
        boolean within = value >= 0 && value < length;
        if (!within) {
            checker.log().error(index.position(), "the index " + value + " is outside '" + indexed + "'");
        }
        return within;
    }

    private boolean checkVariableIndex(Expression base, ArrayType array, Expression index) {
        Dialect dialect = checker.dialect();
        GlslVariable root = base.root();
        boolean descriptors = array.innermost() instanceof Opaque
                || (root != null
                        && array.innermost() == root.block()
                        && !root.has(Qualifier.IN)
                        && !root.has(Qualifier.OUT));
        Declaration declaration = declarationOf(base);
        if (array.isUnsized() && declaration != null && descriptors && dialect.has(Feature.NONUNIFORM)) {
            declaration.markRuntimeSized();
        }
        if (array.isUnsized() && (declaration == null || !declaration.isRuntimeSized())) {
            checker.log().error(index.position(), "an array without a size can only be indexed by a constant");
            return false;
        }
        boolean free = !dialect.has(Feature.GLSL_130) && array.innermost() instanceof Opaque;
        boolean images = !dialect.isEs() && array.innermost() instanceof Opaque opaque && opaque.isStorageImage();
        return !descriptors
                || free
                || images
                || !index.traits().isRuntime()
                || dialect.require(Feature.GPU_SHADER5, index.position(), "indexing '" + array + "' by a variable");
    }

    /** Whether a reference may be moved by a number of blocks, which needs their size. */
    boolean allowsArithmetic(Reference reference, long position) {
        Declaration target = reference.target();
        return checker.dialect().require(Feature.REFERENCE_ARITHMETIC, position, "arithmetic on a reference")
                && target != null
                && !target.type().contains(Content.UNSIZED);
    }

    public Expression field(Expression base, Token name) {
        if (base.isInvalid()) {
            return base;
        }
        if (base.type() instanceof Numeric numeric && !numeric.isMatrix()) {
            return swizzle(base, numeric, name);
        }
        StructType struct = structOf(base.type());
        int index = struct == null ? -1 : struct.indexOf(name.text());
        if (index >= 0) {
            return member(base, index, name.position());
        }
        if (struct != null && checker.scopes().isExcused(name.name())) {
            return new Expression.Invalid(name.position());
        }
        List<String> members = struct == null
                ? List.of()
                : struct.members().stream().map(Declaration::name).toList();
        return checker.invalid(
                name.position(),
                "'" + base.type() + "' has no member " + name.describe() + Spelling.suggestion(name.text(), members));
    }

    /** What a dot selects the members of, or null. */
    public static @Nullable StructType structOf(GlslType type) {
        Declaration target = type instanceof Reference reference ? reference.target() : null;
        return (target == null ? type : target.type()) instanceof StructType struct ? struct : null;
    }

    Expression member(Expression base, int index, long position) {
        Declaration member =
                Objects.requireNonNull(structOf(base.type())).members().get(index);
        if (member.type() == Special.ERROR) {
            return new Expression.Invalid(position);
        }
        Traits traits = base.traits().with(checker.precisions().of(member));
        return new Expression.Member(
                member.type(),
                position,
                base.type() instanceof Reference ? traits.guarded() : traits,
                base,
                member,
                index);
    }

    private Expression swizzle(Expression base, Numeric type, Token name) {
        String letters = name.text();
        if (type.isScalar()
                && !checker.dialect().require(Feature.PACK_420, name.position(), "selecting from a scalar")) {
            return new Expression.Invalid(name.position());
        }
        String set = COMPONENT_SETS.get(0);
        for (int i = 1; i < COMPONENT_SETS.size() && set.indexOf(letters.charAt(0)) < 0; i++) {
            set = COMPONENT_SETS.get(i);
        }
        int packed = 0;
        for (int i = 0; i < letters.length(); i++) {
            int component = set.indexOf(letters.charAt(i));
            if (component < 0 || component >= type.rows() || i == set.length()) {
                return checker.invalid(
                        name.position(), name.describe() + " does not select components of '" + type + "'");
            }
            packed |= component << 2 * i;
        }
        return new Expression.Swizzle(
                Numeric.of(type.scalar(), letters.length()), name.position(), base.traits(), base, packed);
    }

    public Expression length(Expression base, long position) {
        Dialect dialect = checker.dialect();
        if (base.isInvalid()
                || !dialect.require(
                        base.type() instanceof Numeric ? Feature.VECTOR_LENGTH : Feature.GLSL_120,
                        position,
                        "length() of '" + base.type() + "'")) {
            return new Expression.Invalid(position);
        }
        if (base.type() instanceof Numeric numeric && !numeric.isScalar()) {
            return constantLength(base, numeric.length(), position);
        }
        if (!(base.type() instanceof ArrayType array)) {
            return checker.invalid(position, "'" + base.type() + "' has no length()");
        }
        if (array.symbolicLength() != null) {
            return new Expression.Length(position, new Traits(Traits.Constancy.SPECIALIZED, 0, Precision.NONE), base);
        }
        if (!array.isUnsized()) {
            return constantLength(base, array.length(), position);
        }
        Declaration declaration = declarationOf(base);
        boolean atRuntime = declaration != null && declaration.isRuntimeSized();
        if (atRuntime
                ? !(base instanceof Expression.Member) || base.root() == null
                : !dialect.has(Feature.STORAGE_BLOCKS)) {
            return checker.invalid(position, "the length of this array is not known");
        }
        return new Expression.Length(position, Traits.CONSTANT.guarded(), base);
    }

    /** The array is still evaluated if it is more than a path to a variable. */
    private static Expression constantLength(Expression base, int length, long position) {
        Expression literal = new Expression.Literal(Numeric.INT, position, length);
        boolean effects = false;
        Expression rest = base;
        for (; rest instanceof Expression.Selection selection; rest = selection.base()) {
            effects |= selection instanceof Expression.Index index
                    && index.index().traits().cost() >= Traits.GUARDED;
        }
        effects |= !(rest instanceof Expression.Use) && rest.traits().cost() >= Traits.GUARDED;
        return effects ? new Expression.Length(position, Traits.CONSTANT.guarded(), base) : literal;
    }
}
