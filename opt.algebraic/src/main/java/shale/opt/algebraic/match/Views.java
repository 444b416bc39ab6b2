package shale.opt.algebraic.match;

import java.util.Arrays;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;

/**
 * A row of values, each seen through a swizzle that no instruction need stand for. A swizzle is packed in a {@code
 * long}, four bits a component, so that matching allocates nothing.
 */
final class Views {
    static final long IDENTITY = 0xfedcba9876543210L;
    private static final int COMPONENT_BITS = 4;

    private final Value[] values;
    private final long[] swizzles;
    private final byte[] widths;

    Views(int capacity) {
        values = new Value[capacity];
        swizzles = new long[capacity];
        widths = new byte[capacity];
    }

    Value value(int slot) {
        return values[slot];
    }

    long swizzle(int slot) {
        return swizzles[slot];
    }

    int width(int slot) {
        return widths[slot];
    }

    void set(int slot, Value value, long swizzle, int width) {
        values[slot] = value;
        swizzles[slot] = swizzle;
        widths[slot] = (byte) width;
    }

    void set(int slot, Views from, int fromSlot) {
        set(slot, from.values[fromSlot], from.swizzles[fromSlot], from.widths[fromSlot]);
    }

    /** What a slot's value is a swizzle of, or else the value. */
    Value source(int slot) {
        return source(values[slot]);
    }

    static Value source(Value value) {
        Value source = value;
        while (source instanceof Swizzle swizzle) {
            source = swizzle.source();
        }
        return source;
    }

    /** How a slot sees its {@link #source}. */
    long sourceSwizzle(int slot) {
        long packed = swizzles[slot];
        for (Value value = values[slot]; value instanceof Swizzle swizzle; value = swizzle.source()) {
            long composed = 0;
            for (int i = 0; i < widths[slot]; i++) {
                composed |= (long) swizzle.component(component(packed, i)) << (COMPONENT_BITS * i);
            }
            packed = composed;
        }
        return packed;
    }

    /** Whether two slots are sure to hold the same, if they have one size. */
    boolean same(int slot, int other) {
        if (widths[slot] != widths[other]) {
            return false;
        }
        if (values[slot].width() == 1 && values[other].width() == 1) {
            // Value numbering makes equal scalars one.
            return values[slot] == values[other];
        }
        if (source(slot) instanceof Constant first && source(other) instanceof Constant second) {
            for (int i = 0; i < widths[slot]; i++) {
                if (bits(first, slot, i) != bits(second, other, i)) {
                    return false;
                }
            }
            return true;
        }
        return source(slot) == source(other) && agree(sourceSwizzle(slot), sourceSwizzle(other), widths[slot]);
    }

    /** One component of a slot whose source is this constant. */
    long bits(Constant source, int slot, int index) {
        return source.bits(component(sourceSwizzle(slot), index));
    }

    /** A value that equals the slot, made with a swizzle only if one is needed. */
    Value materialize(int slot, Builder builder) {
        Value value = values[slot];
        long packed = swizzles[slot];
        if (value.width() == widths[slot] && agree(packed, IDENTITY, widths[slot]) && !isHiddenConstant(slot)) {
            return value;
        }
        long composed = sourceSwizzle(slot);
        int[] components = new int[widths[slot]];
        Arrays.setAll(components, i -> component(composed, i));
        return builder.swizzle(source(slot), components);
    }

    private boolean isHiddenConstant(int slot) {
        return values[slot] instanceof Swizzle && source(slot) instanceof Constant;
    }

    static boolean agree(long swizzle, long other, int width) {
        return ((swizzle ^ other) & Bits.mask(COMPONENT_BITS * width)) == 0;
    }

    private static int component(long swizzle, int index) {
        return (int) (swizzle >>> (COMPONENT_BITS * index)) & (Value.MAX_WIDTH - 1);
    }
}
