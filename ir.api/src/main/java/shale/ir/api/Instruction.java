package shale.ir.api;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Positions;

/** A member of a block, and the value that it yields, if any. A new one does nothing until it is inserted. */
public abstract sealed class Instruction extends Value
        permits Operation, Swizzle, Deref, Intrinsic, SpecValue, Construct, Jump {
    private static final Use[] NO_OPERANDS = {};

    private Use[] operands;
    private int operandCount;
    private long position;

    @Nullable
    Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    /** Rises along the block, so that two instructions are ordered without a walk. */
    long order;

    boolean queued;

    Instruction(Shader shader, int bitSize, int width, Value... values) {
        super(shader, bitSize, width);
        operandCount = values.length;
        operands = operandCount == 0 ? NO_OPERANDS : new Use[operandCount];
        for (int i = 0; i < values.length; i++) {
            operands[i] = new Use(this, i, values[i]);
        }
    }

    public final int operandCount() {
        return operandCount;
    }

    public final Value operand(int index) {
        return operands[index].value();
    }

    /** A copy of the operands. */
    public final Value[] operands() {
        Value[] values = new Value[operandCount];
        for (int i = 0; i < values.length; i++) {
            values[i] = operands[i].value();
        }
        return values;
    }

    public final void setOperand(int index, Value value) {
        operands[index].set(value);
    }

    /** Where in the source this came from; see {@link Positions}. */
    public final long position() {
        return position;
    }

    public final void setPosition(long sourcePosition) {
        position = sourcePosition;
    }

    /** An error at this instruction's place in the source, for the caller to throw. */
    public final CompileException error(String message) {
        return new CompileException(shader().sources().locate(position), message);
    }

    public final boolean isInserted() {
        return block != null;
    }

    public final Block block() {
        return Objects.requireNonNull(block, "the instruction is in no block");
    }

    public final @Nullable Instruction previous() {
        return previous;
    }

    public final @Nullable Instruction next() {
        return next;
    }

    /** What this does beyond yielding its result. For a construct, the contents do not count. */
    public Effect effect() {
        return Effect.NONE;
    }

    /** Puts this before another instruction, taking it from where it was. */
    public final void insertBefore(Instruction anchor) {
        if (block != null) {
            block.unlink(this);
        }
        anchor.block().link(this, anchor);
        touch();
    }

    /** Deletes this, with anything nested in it. Whatever still uses it must be deleted or changed too. */
    public void remove() {
        if (block != null) {
            block.unlink(this);
        }
        dropOperands();
    }

    public final void replaceWith(Value replacement) {
        replaceUsesWith(replacement);
        remove();
    }

    @Override
    public final boolean dominates(Instruction user) {
        Instruction peer = block == null ? null : block.enclosing(user);
        return peer != null && order < peer.order;
    }

    /** Whether the two compute the same thing from the same operands, wherever they stand. */
    public final boolean isEquivalent(Instruction other) {
        if (getClass() != other.getClass()
                || bitSize() != other.bitSize()
                || width() != other.width()
                || operandCount != other.operandCount
                || !hasSameAttributes(other)) {
            return false;
        }
        boolean swapped = isCommutative() && operand(0) == other.operand(1) && operand(1) == other.operand(0);
        for (int i = swapped ? 2 : 0; i < operandCount; i++) {
            if (operand(i) != other.operand(i)) {
                return false;
            }
        }
        return true;
    }

    /** A hash that {@link #isEquivalent equivalent} instructions share. */
    public final int equivalenceHash() {
        int hash = attributeHash() * 67 + bitSize();
        for (int i = 0; i < operandCount; i++) {
            // The first two operands get one weight, so that their order does not matter.
            int id = operand(i).id() * 0x9e3779b9;
            hash = (i < 2 ? hash : hash * 31) + (id ^ id >>> 15);
        }
        return hash ^ hash >>> 16;
    }

    /** A new instruction like this one, with other operands. A construct's blocks and phis are left empty. */
    public final Instruction copy(Shader into, Value... newOperands) {
        Instruction copy = withOperands(into, newOperands);
        copy.position = position;
        return copy;
    }

    abstract Instruction withOperands(Shader into, Value[] newOperands);

    /** Compares everything but operands and result shape with an instruction of the same class. */
    abstract boolean hasSameAttributes(Instruction other);

    abstract int attributeHash();

    boolean isCommutative() {
        return false;
    }

    @Override
    void touch() {
        shader().changes().add(this);
    }

    final Use use(int index) {
        return operands[index];
    }

    final void addOperand(Value value) {
        if (operandCount == operands.length) {
            operands = Arrays.copyOf(operands, Math.max(4, operandCount * 2));
        }
        operands[operandCount] = new Use(this, operandCount, value);
        operandCount++;
    }

    final void removeOperands(BitSet indices) {
        int kept = 0;
        for (int i = 0; i < operandCount; i++) {
            if (indices.get(i)) {
                operands[i].unlink();
            } else {
                operands[kept] = operands[i];
                operands[kept].index = kept;
                kept++;
            }
        }
        operandCount = kept;
    }

    final void dropOperands() {
        for (int i = 0; i < operandCount; i++) {
            operands[i].unlink();
        }
        operandCount = 0;
    }
}
