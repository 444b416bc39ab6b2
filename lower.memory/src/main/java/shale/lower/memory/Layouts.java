package shale.lower.memory;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.ir.core.variable.Scalars;

/** Chooses and measures layouts. Vectors of two and four are aligned whole, so that one access can move them. */
final class Layouts {
    /** What a boolean takes in memory, where it is 0 or 1. */
    static final int BOOLEAN_BITS = 32;

    private static final int MAX_ALIGNMENT = 16;

    private Layouts() {}

    /**
     * A type with offsets and strides.
     *
     * @throws ArithmeticException if it takes 2 GiB or more
     */
    static Type layOut(Type type) {
        if (type instanceof Type.Vector vector) {
            return vector.base() == BaseType.BOOL ? new Type.Vector(BaseType.BOOL, BOOLEAN_BITS, vector.width()) : type;
        }
        if (type instanceof Type.Matrix matrix) {
            return new Type.Matrix(matrix.bitSize(), matrix.columns(), matrix.rows(), stride(matrix.element()), false);
        }
        if (type instanceof Type.Array array) {
            Type element = layOut(array.element());
            return new Type.Array(element, array.length(), stride(element));
        }
        Type.Struct struct = (Type.Struct) type;
        List<Type.Member> members = new ArrayList<>();
        long end = 0;
        for (Type.Member member : struct.members()) {
            Type laidOut = layOut(member.type());
            int offset = align(end, laidOut);
            members.add(new Type.Member(member.name(), laidOut, offset, member.access()));
            end = offset + size(laidOut);
        }
        return new Type.Struct(struct.name(), members);
    }

    /** The first offset from a given one on that suits a type. */
    static int align(long offset, Type type) {
        int alignment = alignment(type);
        return Math.toIntExact((offset + alignment - 1) & -alignment);
    }

    private static int stride(Type element) {
        return align(size(element), element);
    }

    /** The alignment at which a whole variable can be moved by the widest accesses. */
    static int bestAlignment(Type type) {
        return (int) Math.max(alignment(type), Math.min(MAX_ALIGNMENT, Long.lowestOneBit(size(type))));
    }

    private static int alignment(Type type) {
        if (type instanceof Type.Vector vector) {
            return Math.min(MAX_ALIGNMENT, Integer.lowestOneBit(vector.width()) * vector.bitSize() / Byte.SIZE);
        }
        if (!(type instanceof Type.Struct struct)) {
            return alignment(type.element());
        }
        int alignment = 1;
        for (Type.Member member : struct.members()) {
            alignment = Math.max(alignment, alignment(member.type()));
        }
        return alignment;
    }

    /** The bytes that a type with a layout spans, or 0 if it ends in an array without a length. */
    static long size(Type type) {
        if (type instanceof Type.Vector vector) {
            return (long) vector.width() * vector.bitSize() / Byte.SIZE;
        }
        if (type instanceof Type.Matrix matrix) {
            return (long) matrix.stride() * (matrix.rowMajor() ? matrix.rows() : matrix.columns());
        }
        if (type instanceof Type.Array array) {
            return (long) array.stride() * array.length();
        }
        long end = 0;
        for (Type.Member member : ((Type.Struct) type).members()) {
            if (member.type() instanceof Type.Array array && array.length() == 0) {
                return 0;
            }
            end = Math.max(end, member.offset() + size(member.type()));
        }
        return end;
    }

    /** Writes the scalars of an initializer, from one of them on, and returns the number of the next. */
    static int write(Type type, long[] scalars, int first, byte[] data, int offset) {
        int next = first;
        if (type instanceof Type.Vector vector) {
            int bytes = vector.bitSize() / Byte.SIZE;
            for (int i = 0; i < vector.width() * bytes; i++) {
                long bits = scalars[first + i / bytes];
                long stored = vector.base() == BaseType.BOOL && bits != 0 ? 1 : bits;
                data[offset + i] = (byte) (stored >>> (i % bytes * Byte.SIZE));
            }
            next += vector.width();
        } else if (type instanceof Type.Struct struct) {
            for (Type.Member member : struct.members()) {
                next = write(member.type(), scalars, next, data, offset + member.offset());
            }
        } else {
            int stride = stride(type.element());
            for (int i = 0; i < Scalars.length(type); i++) {
                next = write(type.element(), scalars, next, data, offset + i * stride);
            }
        }
        return next;
    }
}
