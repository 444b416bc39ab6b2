package shale.ir.api;

import java.util.Arrays;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;

/** A known value. A shader has one object for each, in no block, so constants compare by identity. */
public final class Constant extends Value {
    private final long[] components;

    Constant(Shader shader, int bitSize, long[] components) {
        super(shader, bitSize, components.length);
        this.components = components;
    }

    /** The zero-extended bits of the first component. */
    public long bits() {
        return components[0];
    }

    public long bits(int component) {
        return components[component];
    }

    public long signed(int component) {
        return Bits.signed(components[component], bitSize());
    }

    public double real(int component) {
        return Floats.value(components[component], bitSize());
    }

    public long[] components() {
        return components.clone();
    }

    /** Whether every component has these bits, once they are truncated to its size. */
    public boolean isAll(long bits) {
        for (long component : components) {
            if (component != Bits.truncate(bits, bitSize())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void resize(int newBitSize) {
        throw new UnsupportedOperationException("constants are shared; replace the operand instead");
    }

    @Override
    public boolean dominates(Instruction user) {
        return true;
    }

    boolean holds(int bitSize, long[] bits) {
        return bitSize() == bitSize && Arrays.equals(components, bits);
    }
}
