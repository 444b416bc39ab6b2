package shale.backend.spirv;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.type.BaseType;

/**
 * An id with the type that SPIR-V gave it. A constant has no id or base type until a use asks for one.
 *
 * @param bitSize above 1 for a boolean only in the IR; SPIR-V then holds an integer
 * @param bits the components of a constant; null for any other value
 */
record Typed(int id, BaseType base, int bitSize, int width, long @Nullable [] bits) {
    Typed(int id, BaseType base, int bitSize, int width) {
        this(id, base, bitSize, width, null);
    }

    static Typed constant(int bitSize, long... bits) {
        return new Typed(0, bitSize == 1 ? BaseType.BOOL : BaseType.UINT, bitSize, bits.length, bits);
    }

    /** A constant of this one's size and width, with the same bits in each component. */
    Typed filledWith(long value) {
        long[] components = new long[width];
        Arrays.fill(components, Bits.truncate(value, bitSize));
        return constant(bitSize, components);
    }
}
