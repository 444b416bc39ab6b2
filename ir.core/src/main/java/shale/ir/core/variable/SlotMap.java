package shale.ir.core.variable;

import shale.ir.api.Builder;
import shale.ir.api.Placement;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** The slot of each scalar of an input or output. Slots count components: {@code 4 * location + component}. */
public final class SlotMap {
    public static final int PER_LOCATION = 4;

    private final int[] slots;
    private final Type.Vector[] types;
    private final int component;
    private int location;
    private int count;

    public SlotMap(Variable variable) {
        slots = new int[Scalars.count(variable.type())];
        types = new Type.Vector[slots.length];
        location = variable.placement() instanceof Placement.Slot slot ? slot.location() : 0;
        component = variable.placement() instanceof Placement.Slot slot ? slot.component() : 0;
        add(variable.type());
    }

    /** The first location after the variable. */
    public int end() {
        return location;
    }

    public int size() {
        return slots.length;
    }

    /** A 64-bit scalar takes the next slot too, for its high half. */
    public int slot(int scalar) {
        return slots[scalar];
    }

    /** The vector that a scalar is part of. */
    public Type.Vector type(int scalar) {
        return types[scalar];
    }

    /** Converts between the size of a scalar and the 32 bits of its slot. */
    public Value resize(Builder builder, int scalar, Value value, int bitSize) {
        if (value.bitSize() == bitSize) {
            return value;
        }
        Op conversion = switch (types[scalar].base()) {
            case FLOAT -> Op.F2F;
            case INT -> Op.I2I;
            case UINT -> Op.U2U;
            case BOOL -> Op.B2B;
        };
        return builder.op(conversion, bitSize, value);
    }

    private void add(Type type) {
        if (type instanceof Type.Vector vector) {
            int next = location * PER_LOCATION + component;
            for (int i = 0; i < vector.width(); i++) {
                types[count] = vector;
                slots[count++] = next;
                next += vector.bitSize() == Long.SIZE ? 2 : 1;
            }
            location = (next + PER_LOCATION - 1) / PER_LOCATION;
        } else if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> add(member.type()));
        } else {
            for (int i = 0; i < Scalars.length(type); i++) {
                add(type.element());
            }
        }
    }
}
