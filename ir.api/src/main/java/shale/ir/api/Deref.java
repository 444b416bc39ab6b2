package shale.ir.api;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.Type;

/**
 * One link of a path to memory. A deref is an operand only of other derefs and of intrinsics: it never passes through a
 * phi or an operation. Its own size and width mean nothing.
 */
public final class Deref extends Instruction {
    /** What a link does. */
    public sealed interface Link {}

    /** Starts at a variable. For a buffer, the operand is its {@link IntrinsicOp#RESOURCE}. */
    public record Root(Variable variable) implements Link {}

    /** Selects a member of the structure that the operand names. */
    public record Member(int index) implements Link {}

    /** Indexes the first operand, an array, a matrix or a vector, by the second, a signed 32-bit scalar. */
    public record Element() implements Link {}

    /** Moves the first operand, a cast, by the second times its {@link Cast#pointerStride}. The index is signed. */
    public record Step() implements Link {}

    /**
     * Views memory as another type. The operand is a 64-bit address in global memory, or a deref with a layout.
     *
     * @param alignMultiple with {@code alignOffset}, a promise: the address modulo this power of two is that offset.
     *     Both are 0 if nothing is promised.
     */
    public record Cast(int pointerStride, int alignMultiple, int alignOffset) implements Link {}

    public static final Element ELEMENT = new Element();
    public static final Step STEP = new Step();

    private final Link link;
    private Type type;

    public Deref(Shader shader, Link link, Type type, Value... operands) {
        super(shader, 32, 1, operands);
        this.link = link;
        this.type = type;
    }

    /** The type that a link other than a cast leads to from its parent's type. */
    public static Type typeAfter(Link link, Type parent) {
        if (link instanceof Member member) {
            return ((Type.Struct) parent).members().get(member.index()).type();
        }
        return link instanceof Element ? parent.element() : parent;
    }

    public Link link() {
        return link;
    }

    public Type type() {
        return type;
    }

    /** For a pass that has changed the type of the variable or of the parent. */
    public void setType(Type newType) {
        type = newType;
    }

    /** The deref that this one continues, or null at the start of the path. */
    public @Nullable Deref parent() {
        return operandCount() > 0 && operand(0) instanceof Deref parent ? parent : null;
    }

    /** The index of an element or a step. */
    public Value index() {
        return operand(1);
    }

    /** The start of the path. */
    public Deref root() {
        Deref root = this;
        for (Deref parent = parent(); parent != null; parent = parent.parent()) {
            root = parent;
        }
        return root;
    }

    /** The variable that the path starts at, or null if it starts at an address. */
    public @Nullable Variable variable() {
        return root().link instanceof Root root ? root.variable() : null;
    }

    public Space space() {
        Variable variable = variable();
        return variable == null ? Space.GLOBAL : variable.space();
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        return new Deref(
                into, link instanceof Root root ? new Root(into.adopt(root.variable())) : link, type, newOperands);
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return other instanceof Deref deref
                && link.equals(deref.link)
                && (!(link instanceof Cast) || type.equals(deref.type));
    }

    @Override
    int attributeHash() {
        return link.hashCode();
    }
}
