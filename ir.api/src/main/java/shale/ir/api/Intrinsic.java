package shale.ir.api;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.type.Access;
import shale.ir.api.type.Type;

/** An {@link IntrinsicOp} with its operands, each in a {@link Role}, and its {@link Attribute attributes}. */
public final class Intrinsic extends Instruction {
    private static final Role[] ROLES = Role.values();

    private final IntrinsicOp op;
    private final int roles;
    private final int[] attributes;
    private final @Nullable Variable variable;

    Intrinsic(Shader shader, Draft draft, int bitSize, int width) {
        super(shader, bitSize, width, Arrays.copyOf(draft.operands, Integer.bitCount(draft.roles)));
        op = draft.op;
        roles = draft.roles;
        attributes = draft.attributes.clone();
        variable = draft.variable;
    }

    /** Starts a new intrinsic, which {@link Builder#emit} finishes. */
    public static Draft of(IntrinsicOp op) {
        return new Draft(op);
    }

    /** Starts a new intrinsic from this one. */
    public Draft draft() {
        Draft draft = new Draft(op);
        draft.roles = roles;
        draft.operands = operands();
        System.arraycopy(attributes, 0, draft.attributes, 0, attributes.length);
        draft.variable = variable;
        return draft;
    }

    public IntrinsicOp op() {
        return op;
    }

    @Override
    public boolean is(IntrinsicOp other) {
        return op == other;
    }

    public boolean has(Role role) {
        return (roles & role.bit()) != 0;
    }

    public Value operand(Role role) {
        return operand(indexOf(role));
    }

    public void setOperand(Role role, Value value) {
        setOperand(indexOf(role), value);
    }

    /** The role of the operand at an index. */
    public Role role(int index) {
        int remaining = roles;
        for (int i = 0; i < index; i++) {
            remaining &= remaining - 1;
        }
        return ROLES[Integer.numberOfTrailingZeros(remaining)];
    }

    public int get(Attribute attribute) {
        return attributes[op.slot(attribute)];
    }

    /** An attribute that names a constant of an enum. */
    public <E extends Enum<E>> E get(Attribute attribute, Class<E> type) {
        return type.cast(attribute.choices().get(get(attribute)));
    }

    public void set(Attribute attribute, int value) {
        attributes[op.slot(attribute)] = value;
        touch();
    }

    public Deref deref() {
        return (Deref) operand(Role.DEREF);
    }

    /** The variable of a {@link IntrinsicOp#RESOURCE}, or of this intrinsic's resource operand. */
    public Variable variable() {
        return variable != null ? variable : ((Intrinsic) operand(Role.RESOURCE)).variable();
    }

    /** The type of the image that this intrinsic's resource operand names. */
    public Type.Image image() {
        return (Type.Image) variable().type();
    }

    /** The memory that this reaches through a deref, a resource or an address; null if it has none of them. */
    public @Nullable Space space() {
        if (has(Role.DEREF)) {
            return deref().space();
        }
        return has(Role.RESOURCE) ? variable().space() : op.space();
    }

    /** Whether this takes derivatives, so that the helper lanes of its quad must have computed its operands. */
    public boolean needsQuad() {
        return op.effect() == Effect.QUAD && !has(Role.LOD) && !has(Role.GRADIENT_X);
    }

    @Override
    public Effect effect() {
        Effect effect = op.effect();
        if (effect == Effect.QUAD) {
            return needsQuad() ? effect : Effect.NONE;
        }
        if (effect != Effect.READS || !op.has(Attribute.ACCESS)) {
            return effect;
        }
        int access = get(Attribute.ACCESS);
        if ((access & Access.VOLATILE) != 0) {
            return Effect.WRITES;
        }
        Space space = space();
        return (access & Access.UNCHANGING) != 0 || (space != null && space.isReadOnly()) ? Effect.NONE : effect;
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        Draft draft = draft();
        draft.operands = newOperands;
        draft.variable = variable == null ? null : into.adopt(variable);
        return new Intrinsic(into, draft, bitSize(), width());
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return other instanceof Intrinsic intrinsic
                && op == intrinsic.op
                && roles == intrinsic.roles
                && variable == intrinsic.variable
                && Arrays.equals(attributes, intrinsic.attributes);
    }

    @Override
    int attributeHash() {
        return (op.ordinal() * 31 + Objects.hashCode(variable)) * 31 + Arrays.hashCode(attributes);
    }

    private int indexOf(Role role) {
        if (!has(role)) {
            throw new IllegalArgumentException("this " + op.mnemonic() + " has no operand " + role);
        }
        return Integer.bitCount(roles & (role.bit() - 1));
    }

    /** The parts of an intrinsic that is being put together, in any order. */
    public static final class Draft {
        private final IntrinsicOp op;
        private final int[] attributes;
        private Value[] operands = new Value[3];
        private int roles;
        private @Nullable Variable variable;

        private Draft(IntrinsicOp op) {
            this.op = op;
            attributes = new int[op.attributeCount()];
        }

        /** Adds or replaces an operand. */
        public Draft with(Role role, Value value) {
            int index = Integer.bitCount(roles & (role.bit() - 1));
            if ((roles & role.bit()) == 0) {
                int count = Integer.bitCount(roles);
                if (count == operands.length) {
                    operands = Arrays.copyOf(operands, count + 4);
                }
                System.arraycopy(operands, index, operands, index + 1, count - index);
                roles |= role.bit();
            }
            operands[index] = value;
            return this;
        }

        public Draft with(Attribute attribute, int value) {
            attributes[op.slot(attribute)] = value;
            return this;
        }

        public Draft with(Attribute attribute, Enum<?> choice) {
            return with(attribute, choice.ordinal());
        }

        public int get(Attribute attribute) {
            return attributes[op.slot(attribute)];
        }

        /** Names the variable of a {@link IntrinsicOp#RESOURCE}. */
        public Draft with(Variable descriptor) {
            variable = descriptor;
            return this;
        }
    }
}
