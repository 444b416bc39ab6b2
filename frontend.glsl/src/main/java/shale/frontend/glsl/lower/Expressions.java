package shale.frontend.glsl.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Special;
import shale.ir.api.Constant;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.build.Local;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** Lowers expressions to values, and to places where they name one. */
final class Expressions {
    /** An operand up to this cost is computed whether or not it is needed, rather than branched around. */
    private static final int CHEAP = 12;

    private final Lowering lowering;
    private final StructuredBuilder builder;
    private final Places places;
    private final Arithmetic arithmetic;
    private final Map<Object, Variable> tables = new HashMap<>();

    Expressions(Lowering lowering) {
        this.lowering = lowering;
        builder = lowering.builder;
        places = lowering.places;
        arithmetic = new Arithmetic(builder);
    }

    Arithmetic arithmetic() {
        return arithmetic;
    }

    /** Runs an expression for its effects alone. */
    void discard(Expression expression) {
        if (expression instanceof Expression.Use || expression instanceof Expression.Selection) {
            place(expression);
        } else {
            value(expression);
        }
    }

    Datum value(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return new Datum.Plain(lowering.shader.constant(literal.type().bitSize(), literal.bits()));
        }
        lowering.enter(expression.position());
        Datum datum = compute(expression);
        lowering.leave();
        return datum;
    }

    private Datum compute(Expression expression) {
        if (expression instanceof Expression.Use || expression instanceof Expression.Selection) {
            Place place = place(expression);
            begin(expression);
            lowering.log.enforce(Limit.VALUE_COMPONENTS, expression.type().components(), expression.position());
            return places.load(place, sizedType(expression));
        }
        if (expression instanceof Expression.Binary binary) {
            return binary(binary);
        }
        if (expression instanceof Expression.Assignment assignment) {
            return assign(assignment);
        }
        if (expression instanceof Expression.Call call) {
            return lowering.calls.call(call);
        }
        if (expression instanceof Expression.Construction construction) {
            List<Datum> arguments = values(construction.arguments());
            begin(expression);
            return new Constructions(builder).construct(construction, arguments);
        }
        if (expression instanceof Expression.Conditional conditional) {
            return choose(conditional);
        }
        if (expression instanceof Expression.Negation negation) {
            Datum operand = value(negation.operand());
            begin(expression);
            Op op = negation.bitwise() ? Op.INOT : negation.type().scalar().isFloat() ? Op.FNEG : Op.INEG;
            return operand.zip(operand, (column, same) -> builder.op(op, column));
        }
        return new Datum.Plain(length((Expression.Length) expression));
    }

    List<Datum> values(List<Expression> expressions) {
        List<Datum> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(value(expression));
        }
        return values;
    }

    /** Gives the instructions that follow an expression's position and precision. */
    void begin(Expression expression) {
        lowering.moveTo(expression.position());
        builder.setFlags(expression.traits().precision().isRelaxed() ? Operation.RELAXED : 0);
    }

    /** An integer at the 32 bits that the IR's indices have. */
    Value index(Expression expression) {
        Value value = value(expression).value();
        return value.bitSize() == 32
                ? value
                : builder.op(((Numeric) expression.type()).scalar().isSigned() ? Op.I2I : Op.U2U, 32, value);
    }

    Place place(Expression expression) {
        if (expression instanceof Expression.Use use) {
            return lowering.placeOf(use.variable());
        }
        if (!(expression instanceof Expression.Selection selection)) {
            Datum datum = value(expression);
            return datum instanceof Datum.Located located ? located.place() : new Place.Held(datum);
        }
        lowering.enter(expression.position());
        Place place = select(selection);
        lowering.leave();
        return place;
    }

    private Place select(Expression.Selection selection) {
        Expression base = selection.base();
        if (base.type() instanceof Reference reference) {
            return throughReference(selection, reference);
        }
        if (selection instanceof Expression.Index element) {
            Place whole = isTable(base, element.index()) ? table(base) : place(base);
            Value index = index(element.index());
            lowering.moveTo(element.position());
            return places.element(
                    whole, sizedType(base), index, lowering.allowsNonUniform() && !(index instanceof Constant));
        }
        Place whole = place(base);
        return selection instanceof Expression.Swizzle swizzle
                ? places.components(whole, (Numeric) base.type(), swizzle.components())
                : places.part(whole, base.type(), ((Expression.Member) selection).index());
    }

    private static boolean isTable(Expression base, Expression index) {
        return base.traits().isConstant()
                && base.type() instanceof ArrayType
                && index.traits().isRuntime();
    }

    private Place table(Expression constant) {
        Variable table =
                tables.computeIfAbsent(constant instanceof Expression.Use use ? use.variable() : constant, unseen -> {
                    Variable variable = places.variable(
                            constant instanceof Expression.Use use
                                    ? use.variable().name()
                                    : "",
                            constant.type(),
                            Space.CONSTANT);
                    variable.setInitializer(lowering.scalars(constant));
                    return variable;
                });
        return new Place.Memory(builder.deref(table));
    }

    private Place throughReference(Expression.Selection selection, Reference reference) {
        Value address = value(selection.base()).value();
        if (selection instanceof Expression.Index element) {
            Value index = value(element.index()).value();
            return new Place.Held(new Datum.Plain(arithmetic.moved(address, reference, Op.IADD, index, (Numeric)
                    element.index().type())));
        }
        lowering.moveTo(selection.position());
        Type type = Arithmetic.pointee(reference).type();
        Deref block = builder.cast(address, type, new Deref.Cast(0, reference.alignment(), 0));
        return new Place.Memory(builder.member(block, ((Expression.Member) selection).index()));
    }

    /** An array that had no size where the expression stands may have been given one since. */
    private static GlslType sizedType(Expression expression) {
        if (!expression.type().isUnsized()) {
            return expression.type();
        }
        return expression instanceof Expression.Use use
                ? use.variable().canonical().type()
                : expression instanceof Expression.Member member
                        ? member.member().type()
                        : expression.type();
    }

    private Value length(Expression.Length length) {
        Expression array = length.array();
        GlslType type = sizedType(array);
        if (type instanceof ArrayType sized && sized.symbolicLength() != null) {
            return builder.specValue(sized.symbolicLength());
        }
        Place place = place(array);
        if (!type.isUnsized()) {
            return builder.int32(type instanceof Numeric numeric ? numeric.length() : Places.partCount(type));
        }
        return builder.emit(
                Intrinsic.of(IntrinsicOp.ARRAY_LENGTH).with(Role.DEREF, ((Place.Memory) place).deref()), 32, 1);
    }

    /** Walks down the left operands first, so that a long sum needs no deep recursion. */
    private Datum binary(Expression.Binary outermost) {
        Deque<Expression.Binary> chain = new ArrayDeque<>();
        Expression first = outermost;
        for (; first instanceof Expression.Binary binary; first = binary.left()) {
            chain.push(binary);
        }
        Datum left = value(first);
        for (Expression.Binary binary : chain) {
            left = switch (binary.operator()) {
                case COMMA -> value(binary.right());
                case AND, OR -> new Datum.Plain(shortCircuit(binary, left.value()));
                default -> {
                    Datum right = value(binary.right());
                    begin(binary);
                    yield arithmetic.apply(
                            binary.operator(),
                            left,
                            binary.left().type(),
                            right,
                            binary.right().type());
                }
            };
        }
        return left;
    }

    private static boolean isCheap(Expression operand) {
        return operand.traits().cost() <= CHEAP || !operand.traits().isRuntime();
    }

    private Value shortCircuit(Expression.Binary binary, Value left) {
        boolean both = binary.operator() == Operator.AND;
        if (isCheap(binary.right())) {
            return builder.op(
                    both ? Op.IAND : Op.IOR, left, value(binary.right()).value());
        }
        Local result = builder.declare(builder.bool(!both));
        builder.beginIf(both ? left : builder.op(Op.INOT, left));
        builder.write(result, value(binary.right()).value());
        builder.endIf();
        return builder.read(result);
    }

    private Datum choose(Expression.Conditional conditional) {
        Value condition = value(conditional.condition()).value();
        GlslType type = conditional.type();
        if (condition instanceof Constant known) {
            return value(known.bits() != 0 ? conditional.whenTrue() : conditional.whenFalse());
        }
        if (isCheap(conditional.whenTrue())
                && isCheap(conditional.whenFalse())
                && type != Special.VOID
                && !type.contains(Content.SPECIALIZED)) {
            Datum chosen = value(conditional.whenTrue());
            Datum other = value(conditional.whenFalse());
            begin(conditional);
            return chosen.zip(other, (a, b) -> builder.op(Op.BCSEL, condition, a, b));
        }
        Place result = type == Special.VOID ? null : places.allocate("", type);
        builder.beginIf(condition);
        storeIfWanted(result, conditional.whenTrue());
        builder.beginElse();
        storeIfWanted(result, conditional.whenFalse());
        builder.endIf();
        return result == null ? Datum.nothing() : places.load(result, type);
    }

    private void storeIfWanted(@Nullable Place result, Expression expression) {
        Datum datum = value(expression);
        if (result != null) {
            places.store(result, expression.type(), datum);
        }
    }

    private Datum assign(Expression.Assignment assignment) {
        GlslType type = assignment.type();
        Place target = place(assignment.target());
        Datum value = value(assignment.value());
        begin(assignment);
        Datum old = value;
        Operator operator = assignment.operator();
        if (operator != null) {
            old = places.load(target, type);
            value = arithmetic.apply(
                    operator, old, type, value, assignment.value().type());
        }
        write(assignment.target(), target, value);
        return assignment.yieldsOld() ? old : value;
    }

    void write(Expression target, Place place, Datum value) {
        GlslVariable root = target.root();
        long exact = Qualifier.mask(Qualifier.PRECISE, Qualifier.INVARIANT);
        boolean precise = root != null && root.canonical().qualifiers().hasAny(exact);
        for (Expression part = target; part instanceof Expression.Selection selection; part = selection.base()) {
            precise |= selection instanceof Expression.Member member
                    && member.member().qualifiers().hasAny(exact);
        }
        if (precise) {
            lowering.exactness.require(value);
        }
        places.store(place, target.type(), value);
    }
}
