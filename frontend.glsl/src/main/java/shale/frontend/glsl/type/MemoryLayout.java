package shale.frontend.glsl.type;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.type.Type;

/** The rules that place a block's members in memory, and with them the translation of types to the IR's. */
public enum MemoryLayout {
    STD140,
    STD430,
    SCALAR,
    /** For memory that the host never sees: offsets and strides stay zero and booleans stay booleans. */
    NONE;

    private static final int VEC4_BYTES = 16;

    /** A type with its layout. The size saturates far above any buffer's. */
    public record Placed(Type type, long size, int alignment) {}

    /** The rules for a block. OpenGL's {@code shared} and {@code packed} leave them to us, and we use std140. */
    public static MemoryLayout of(Qualifiers block) {
        if (block.has(Qualifier.SCALAR)) {
            return SCALAR;
        }
        return block.has(Qualifier.STD430) ? STD430 : STD140;
    }

    /** Lays out a type. Opaque members of a structure take no room: they become variables of their own. */
    public Placed place(GlslType type, boolean rowMajor) {
        if (type instanceof Numeric numeric) {
            return numeric.isMatrix() ? matrix(numeric, rowMajor) : vector(numeric.scalar(), numeric.rows());
        }
        if (type instanceof ArrayType array) {
            Placed element = place(array.element(), rowMajor);
            int stride = stride(element);
            Type placed = new Type.Array(element.type, array.length(), stride, array.symbolicLength());
            return new Placed(placed, saturate((long) stride * array.length()), aggregateAlignment(element.alignment));
        }
        return type instanceof StructType struct ? struct(struct, rowMajor) : vector(Scalar.UINT64, 1);
    }

    /** Lays out a member, whose own matrix order overrides the one around it. */
    public Placed place(Declaration member, boolean rowMajor) {
        boolean own = member.qualifiers().hasAny(Qualifier.MATRIX_ORDER);
        return place(member.type(), own ? member.has(Qualifier.ROW_MAJOR) : rowMajor);
    }

    /** Where a member starts, given the end of the one before it. */
    public static long offset(Declaration member, Placed placed, long end) {
        Qualifiers qualifiers = member.qualifiers();
        long start = qualifiers.has(Qualifier.OFFSET) ? qualifiers.value(Qualifier.OFFSET, 0) : end;
        return roundUp(start, Math.max(placed.alignment, qualifiers.value(Qualifier.ALIGN, 1)));
    }

    public static long roundUp(long value, int alignment) {
        return (value + alignment - 1) / alignment * alignment;
    }

    private Placed vector(Scalar scalar, int width) {
        Scalar stored = scalar == Scalar.BOOL && this != NONE ? Scalar.UINT : scalar;
        int alignedWidth = this == SCALAR ? 1 : Integer.highestOneBit(width * 2 - 1);
        Type type = new Type.Vector(stored.base(), stored.bitSize(), width);
        return new Placed(type, (long) stored.bytes() * width, stored.bytes() * alignedWidth);
    }

    private Placed matrix(Numeric matrix, boolean rowMajor) {
        Placed line = vector(matrix.scalar(), rowMajor ? matrix.columns() : matrix.rows());
        int stride = stride(line);
        Type type = new Type.Matrix(matrix.bitSize(), matrix.columns(), matrix.rows(), stride, rowMajor);
        long size = (long) stride * (rowMajor ? matrix.rows() : matrix.columns());
        return new Placed(type, size, aggregateAlignment(line.alignment));
    }

    private Placed struct(StructType struct, boolean rowMajor) {
        List<Type.Member> members = new ArrayList<>(struct.members().size());
        long end = 0;
        long size = 0;
        int alignment = 1;
        for (Declaration member : struct.members()) {
            if (holdsData(member.type())) {
                Placed placed = place(member, rowMajor);
                long offset = this == NONE ? 0 : saturate(offset(member, placed, end));
                members.add(new Type.Member(
                        member.name(),
                        placed.type,
                        (int) offset,
                        member.qualifiers().access()));
                end = offset + placed.size;
                size = Math.max(size, end);
                alignment = Math.max(alignment, placed.alignment);
            }
        }
        alignment = aggregateAlignment(alignment);
        size = saturate(this == SCALAR ? size : roundUp(size, alignment));
        return new Placed(new Type.Struct(struct.name(), members), size, alignment);
    }

    /** Whether a type holds anything but opaque handles. */
    public static boolean holdsData(GlslType type) {
        if (!type.contains(Content.OPAQUE)) {
            return true;
        }
        return type.innermost() instanceof StructType struct
                && struct.members().stream().anyMatch(member -> holdsData(member.type()));
    }

    private int stride(Placed element) {
        return this == NONE ? 0 : (int) saturate(roundUp(element.size, aggregateAlignment(element.alignment)));
    }

    private int aggregateAlignment(int alignment) {
        return this == STD140 ? Math.max(alignment, VEC4_BYTES) : alignment;
    }

    private static long saturate(long size) {
        return Math.min(size, Integer.MAX_VALUE);
    }
}
