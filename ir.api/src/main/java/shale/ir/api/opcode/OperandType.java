package shale.ir.api.opcode;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shale.ir.api.type.BaseType;

/**
 * What an opcode takes or gives in one place.
 *
 * @param base how the bits are read, or null where that makes no difference
 * @param sizes the allowed bit sizes, as a mask in which each size is its own bit
 * @param tied whether the size is the one that all of the opcode's tied places share
 * @param width a fixed number of components, {@link #PER_COMPONENT} or {@link #ANY_WIDTH}
 */
public record OperandType(@Nullable BaseType base, int sizes, boolean tied, int width) {
    /** As wide as the result, each of whose components depends on the same component here. */
    public static final int PER_COMPONENT = 0;

    /** Of any width, which all such operands share. */
    public static final int ANY_WIDTH = -1;

    public static final OperandType BITS = new OperandType(null, 1 | 8 | 16 | 32 | 64, true, PER_COMPONENT);
    public static final OperandType BOOL = of(BaseType.BOOL);
    public static final OperandType INT = of(BaseType.INT);
    public static final OperandType UINT = of(BaseType.UINT);
    public static final OperandType FLOAT = of(BaseType.FLOAT);
    public static final OperandType INT32 = INT.fixed(32);
    public static final OperandType UINT16 = UINT.fixed(16);
    public static final OperandType UINT32 = UINT.fixed(32);
    public static final OperandType UINT64 = UINT.fixed(64);
    public static final OperandType FLOAT32 = FLOAT.fixed(32);

    private static OperandType of(BaseType base) {
        return new OperandType(base, base.sizes(), true, PER_COMPONENT);
    }

    /** This type at one size only. */
    public OperandType fixed(int bitSize) {
        return new OperandType(base, bitSize, false, width);
    }

    /** This type at a size of its own choosing. */
    public OperandType free() {
        return new OperandType(base, sizes, false, width);
    }

    public OperandType wide(int components) {
        return new OperandType(base, sizes, tied, components);
    }

    public boolean isFixed() {
        return Integer.bitCount(sizes) == 1;
    }

    /** Whether each use chooses the size, whatever the other places have. */
    public boolean isFree() {
        return !tied && !isFixed();
    }

    public boolean allows(int bitSize) {
        return Integer.bitCount(bitSize) == 1 && (sizes & bitSize) != 0;
    }

    @Override
    public String toString() {
        String name = base == null ? "bits" : base.name().toLowerCase(Locale.ROOT);
        String size = tied ? "N" : isFixed() ? Integer.toString(sizes) : "M";
        return name + size + (width == ANY_WIDTH ? "xW" : width > 1 ? "x" + width : "");
    }
}
