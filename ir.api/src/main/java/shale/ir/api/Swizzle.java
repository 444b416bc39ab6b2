package shale.ir.api;

import java.util.Arrays;

/** Chosen components of a vector: one of them, a reordering, or a scalar repeated. */
public final class Swizzle extends Instruction {
    private static final int COMPONENT_BITS = 4;

    private long packed;

    public Swizzle(Shader shader, Value source, int... components) {
        this(shader, source, components.length, pack(components));
    }

    private Swizzle(Shader shader, Value source, int width, long packed) {
        super(shader, source.bitSize(), width, source);
        this.packed = packed;
    }

    private static long pack(int[] components) {
        long packed = 0;
        for (int i = 0; i < components.length; i++) {
            packed |= (long) components[i] << (COMPONENT_BITS * i);
        }
        return packed;
    }

    public Value source() {
        return operand(0);
    }

    /** Takes the same values from another vector, in which they lie some components further on. */
    public void rebase(Value vector, int distance) {
        int[] moved = components();
        Arrays.setAll(moved, i -> moved[i] + distance);
        packed = pack(moved);
        setOperand(0, vector);
    }

    /** Which component of the source a component of the result is. */
    public int component(int index) {
        return (int) (packed >>> (COMPONENT_BITS * index)) & (MAX_WIDTH - 1);
    }

    public int[] components() {
        int[] components = new int[width()];
        Arrays.setAll(components, this::component);
        return components;
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        return new Swizzle(into, newOperands[0], width(), packed);
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return other instanceof Swizzle swizzle && packed == swizzle.packed;
    }

    @Override
    int attributeHash() {
        return Long.hashCode(packed);
    }
}
