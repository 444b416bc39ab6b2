package shale.sim.gcn.memory;

import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.sim.gcn.alu.Precision;

/** The read-modify-write operations of all kinds of memory. */
enum Atomic {
    ADD,
    SUBTRACT,
    SIGNED_MIN,
    SIGNED_MAX,
    UNSIGNED_MIN,
    UNSIGNED_MAX,
    AND,
    OR,
    XOR,
    EXCHANGE,
    COMPARE_EXCHANGE,
    FLOAT_ADD,
    FLOAT_MIN,
    FLOAT_MAX;

    /** Reads the operation from a name such as BUFFER_ATOMIC_SMIN_X2 or DS_MIN_RTN_I32. */
    static Atomic of(Opcode opcode) {
        String name = opcode.name().replace("_X2", "");
        int last = name.lastIndexOf('_') + 1;
        String operation =
                opcode.format() == Format.DS ? name.substring(3, name.indexOf('_', 3)) : name.substring(last);
        char type = opcode.format() == Format.DS ? name.charAt(last) : ' ';
        return switch (operation) {
            case "ADD" -> type == 'F' ? FLOAT_ADD : ADD;
            case "SUB" -> SUBTRACT;
            case "MIN" -> type == 'F' ? FLOAT_MIN : type == 'I' ? SIGNED_MIN : UNSIGNED_MIN;
            case "MAX" -> type == 'F' ? FLOAT_MAX : type == 'I' ? SIGNED_MAX : UNSIGNED_MAX;
            case "SMIN" -> SIGNED_MIN;
            case "SMAX" -> SIGNED_MAX;
            case "UMIN" -> UNSIGNED_MIN;
            case "UMAX" -> UNSIGNED_MAX;
            case "SWAP", "WRXCHG" -> EXCHANGE;
            case "CMPSWAP", "CMPST" -> COMPARE_EXCHANGE;
            default -> valueOf(operation);
        };
    }

    /** The new contents of {@code size} registers' worth of memory. All values are zero-extended. */
    long apply(long old, long data, long expected, int size) {
        int unused = Long.SIZE - Integer.SIZE * size;
        Precision precision = size == 1 ? Precision.SINGLE : Precision.DOUBLE;
        return switch (this) {
            case ADD -> old + data;
            case SUBTRACT -> old - data;
            case SIGNED_MIN -> data << unused < old << unused ? data : old;
            case SIGNED_MAX -> data << unused > old << unused ? data : old;
            case UNSIGNED_MIN -> Long.compareUnsigned(data, old) < 0 ? data : old;
            case UNSIGNED_MAX -> Long.compareUnsigned(data, old) > 0 ? data : old;
            case AND -> old & data;
            case OR -> old | data;
            case XOR -> old ^ data;
            case EXCHANGE -> data;
            case COMPARE_EXCHANGE -> old == expected ? data : old;
            case FLOAT_ADD -> precision.bits(precision.value(old) + precision.value(data));
            case FLOAT_MIN -> precision.value(data) < precision.value(old) ? data : old;
            case FLOAT_MAX -> precision.value(data) > precision.value(old) ? data : old;
        };
    }
}
