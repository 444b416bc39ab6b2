package shale.isa.ir3;

import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;

/** A run of bits in an instruction. If {@code upper} is set, the value's higher bits continue there. */
public record Field(int low, int width, @Nullable Field upper) {
    static Field bit(int position) {
        return bits(position, position);
    }

    static Field bits(int low, int high) {
        return new Field(low, high - low + 1, null);
    }

    Field continuedIn(Field rest) {
        return new Field(low, width, rest);
    }

    /** Some of this field's bits, counted from its lowest. */
    Field part(int from, int to) {
        return bits(low + from, low + to);
    }

    /** The number of bits in the value. */
    public int size() {
        return width + (upper == null ? 0 : upper.size());
    }

    public long mask() {
        return Bits.mask(width) << low | (upper == null ? 0 : upper.mask());
    }

    public int get(long word) {
        return (int) Bits.truncate(word >>> low, width) | (upper == null ? 0 : upper.get(word) << width);
    }

    public int getSigned(long word) {
        return (int) Bits.signed(get(word), size());
    }

    public boolean isSet(long word) {
        return (word & mask()) != 0;
    }

    public boolean holds(long value) {
        return Bits.truncate(value, size()) == value;
    }

    public boolean holdsSigned(long value) {
        return Bits.signed(value, size()) == value;
    }

    /** The word with this field changed. A value that fits neither as signed nor as unsigned is refused. */
    public long set(long word, long value) {
        if (!holds(value) && !holdsSigned(value)) {
            throw new IllegalArgumentException(value + " does not fit in " + size() + " bits");
        }
        return (word & ~mask()) | place(value);
    }

    public long set(long word, boolean value) {
        return set(word, value ? 1 : 0);
    }

    /** A word with nothing but this field's value. */
    long place(long value) {
        return Bits.truncate(value, width) << low | (upper == null ? 0 : upper.place(value >> width));
    }
}
