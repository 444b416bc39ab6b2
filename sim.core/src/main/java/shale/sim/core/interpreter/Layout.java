package shale.sim.core.interpreter;

import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;

/** How the parts of a variable are spaced, which turns a deref into a number. */
enum Layout {
    /** In bytes, as the type says. */
    EXPLICIT,
    /** In bytes, eight to every scalar whatever its size. */
    CELLS,
    /** In 32-bit slots, with each vector starting a location of four. */
    LOCATIONS,
    /** In 32-bit slots with no gaps, as in a built-in array. */
    PACKED;

    /** Returns the layout of a variable, or of global memory if there is none. */
    static Layout of(@Nullable Variable variable) {
        if (variable == null || variable.space().hasLayout()) {
            return EXPLICIT;
        }
        if (variable.space() == Space.INPUT || variable.space() == Space.OUTPUT) {
            return variable.placement() instanceof BuiltIn ? PACKED : LOCATIONS;
        }
        return CELLS;
    }

    long offset(Type.Struct struct, int member) {
        if (this == EXPLICIT) {
            return struct.members().get(member).offset();
        }
        long offset = 0;
        for (int earlier = 0; earlier < member; earlier++) {
            offset += size(struct.members().get(earlier).type());
        }
        return offset;
    }

    /** Returns the distance between the elements, columns or components of a type. */
    long stride(Type type) {
        if (type instanceof Type.Vector vector) {
            return switch (this) {
                case EXPLICIT -> vector.stride() != 0 ? vector.stride() : vector.bitSize() / Byte.SIZE;
                case CELLS -> Long.BYTES;
                case LOCATIONS, PACKED -> vector.bitSize() == Long.SIZE ? 2 : 1;
            };
        }
        if (this != EXPLICIT) {
            return size(type.element());
        }
        if (type instanceof Type.Matrix matrix) {
            return matrix.rowMajor() ? matrix.bitSize() / Byte.SIZE : matrix.stride();
        }
        return ((Type.Array) type).stride();
    }

    /** Returns the size of a type in any layout but the explicit one. */
    long size(Type type) {
        if (type instanceof Type.Vector vector) {
            long size = vector.width() * stride(vector);
            return this == LOCATIONS ? (size + 3) / 4 * 4 : size;
        }
        if (type instanceof Type.Struct struct) {
            return offset(struct, struct.members().size());
        }
        return stride(type) * (type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Array) type).length());
    }
}
