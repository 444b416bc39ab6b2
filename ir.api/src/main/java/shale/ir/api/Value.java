package shale.ir.api;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;

/** An SSA value: {@link #width} components of {@link #bitSize} bits. Opcodes, not values, say int or float. */
public abstract sealed class Value permits Constant, Undefined, Phi, Instruction {
    public static final int MAX_WIDTH = 16;

    private final Shader shader;
    private final int width;
    private int bitSize;

    int id;

    @Nullable
    Use firstUse;

    Value(Shader shader, int bitSize, int width) {
        this.shader = shader;
        this.id = shader.nextId();
        this.bitSize = bitSize;
        this.width = width;
    }

    public static boolean isWidth(int width) {
        return (width >= 1 && width <= 4) || width == 8 || width == MAX_WIDTH;
    }

    public static boolean isBitSize(int bitSize) {
        return OperandType.BITS.allows(bitSize);
    }

    public final Shader shader() {
        return shader;
    }

    /** A number below {@link Shader#valueCount} that no other value of the shader has, for side tables. */
    public final int id() {
        return id;
    }

    public final int bitSize() {
        return bitSize;
    }

    /** The number of components; 0 for an instruction that has no result. */
    public final int width() {
        return width;
    }

    /** Changes the size in place, for a pass that converts a whole family of values, their users included. */
    public void resize(int newBitSize) {
        bitSize = newBitSize;
    }

    /** Whether this is an operation with the given opcode. */
    public boolean is(Opcode opcode) {
        return false;
    }

    /** Whether this is an intrinsic of the given kind. */
    public boolean is(IntrinsicOp op) {
        return false;
    }

    /** Whether this value can be an operand of that instruction. */
    public abstract boolean dominates(Instruction user);

    /** The head of the list of uses, which continues through {@link Use#next}. */
    public final @Nullable Use firstUse() {
        return firstUse;
    }

    public final boolean isUsed() {
        return firstUse != null;
    }

    public final boolean isUsedOnce() {
        return firstUse != null && firstUse.next() == null;
    }

    /** The components that something reads, as a mask. */
    public final int usedComponents() {
        int used = 0;
        for (Use use = firstUse(); use != null; use = use.next()) {
            if (!(use.user() instanceof Swizzle swizzle)) {
                return (1 << width()) - 1;
            }
            for (int i = 0; i < swizzle.width(); i++) {
                used |= 1 << swizzle.component(i);
            }
        }
        return used;
    }

    /** A copy of the list of uses, which stays valid while they are changed. */
    public final List<Use> uses() {
        List<Use> uses = new ArrayList<>();
        for (Use use = firstUse; use != null; use = use.next()) {
            uses.add(use);
        }
        return uses;
    }

    public final void replaceUsesWith(Value replacement) {
        while (firstUse != null && replacement != this) {
            firstUse.set(replacement);
        }
    }

    /** Asks the simplifier to look at whatever defines this value. */
    void touch() {}
}
