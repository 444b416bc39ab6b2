package shale.launcher.piglit;

import java.util.List;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;
import shale.launcher.run.Scalars;

/** A scalar type, as a test names it for a buffer's or a vertex table's values. */
record ValueType(BaseType base, int bitSize) {
    static ValueType parse(String name) {
        return switch (name) {
            case "float" -> new ValueType(BaseType.FLOAT, 32);
            case "double" -> new ValueType(BaseType.FLOAT, 64);
            case "int" -> new ValueType(BaseType.INT, 32);
            case "uint" -> new ValueType(BaseType.UINT, 32);
            case "int64" -> new ValueType(BaseType.INT, 64);
            case "uint64" -> new ValueType(BaseType.UINT, 64);
            default -> throw TestStop.skip("values of type '" + name + "' are not supported");
        };
    }

    int bytes() {
        return bitSize / Byte.SIZE;
    }

    long bits(String word) {
        return Scalars.parse(word, base, bitSize);
    }

    long[] bits(List<String> words) {
        return words.stream().mapToLong(this::bits).toArray();
    }

    /** Returns the sign of the difference between two values. */
    int compare(long left, long right) {
        return switch (base) {
            // Adding zero turns -0 into +0, which the comparison would tell apart.
            case FLOAT -> Double.compare(Floats.value(left, bitSize) + 0.0, Floats.value(right, bitSize) + 0.0);
            case INT -> Long.compare(Bits.signed(left, bitSize), Bits.signed(right, bitSize));
            case UINT, BOOL -> Long.compareUnsigned(left, right);
        };
    }

    String format(long bits) {
        return switch (base) {
            case FLOAT -> Double.toString(Floats.value(bits, bitSize));
            case INT -> Long.toString(Bits.signed(bits, bitSize));
            case UINT, BOOL -> Long.toUnsignedString(bits);
        };
    }
}
