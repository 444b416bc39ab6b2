package shale.ir.api;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Interns a shader's constants and undefined values. */
final class ConstantPool {
    private final Shader shader;
    private final List<Undefined> undefined = new ArrayList<>();
    private @Nullable Constant[] slots = new Constant[128];
    private int count;

    ConstantPool(Shader shader) {
        this.shader = shader;
    }

    /** Keeps the array, whose components must be truncated already. */
    Constant constant(int bitSize, long[] components) {
        int slot = find(slots, bitSize, components);
        Constant known = slots[slot];
        if (known != null) {
            return known;
        }
        Constant constant = new Constant(shader, bitSize, components);
        slots[slot] = constant;
        if (++count * 2 > slots.length) {
            grow();
        }
        return constant;
    }

    Undefined undefined(int bitSize, int width) {
        for (Undefined value : undefined) {
            if (value.bitSize() == bitSize && value.width() == width) {
                return value;
            }
        }
        Undefined value = new Undefined(shader, bitSize, width);
        undefined.add(value);
        return value;
    }

    void forEach(Consumer<Value> action) {
        for (Constant constant : slots) {
            if (constant != null) {
                action.accept(constant);
            }
        }
        undefined.forEach(action);
    }

    private void grow() {
        @Nullable Constant[] larger = new Constant[slots.length * 4];
        for (Constant constant : slots) {
            if (constant != null) {
                larger[find(larger, constant.bitSize(), constant.components())] = constant;
            }
        }
        slots = larger;
    }

    private static int find(@Nullable Constant[] table, int bitSize, long[] components) {
        long hash = bitSize;
        for (long component : components) {
            hash = (hash ^ component ^ component >>> 29) * 0x9e3779b97f4a7c15L;
        }
        int slot = (int) (hash >>> 32) & (table.length - 1);
        for (Constant other = table[slot]; other != null && !other.holds(bitSize, components); other = table[slot]) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }
}
