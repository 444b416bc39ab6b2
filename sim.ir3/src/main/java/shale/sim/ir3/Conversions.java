package shale.sim.ir3;

import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Rounding;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Move;

/** What {@code mov} and {@code cov} do to one value. */
final class Conversions {
    private static final int NEAREST_EVEN = 1;
    private static final int UP = 2;
    private static final int DOWN = 3;

    private Conversions() {}

    static long convert(Decoded move, long bits) {
        DataType from = move.type(Move.SOURCE_TYPE);
        DataType to = move.type(Move.DESTINATION_TYPE);
        if (from == to || bits >= RegisterFile.UNDEFINED) {
            return bits;
        }
        if (from == DataType.U8) {
            throw move.fault("widens an unsigned byte, which the hardware extends by its sign");
        }
        long whole = from.isSigned() ? Bits.signed(bits, from.bitSize()) : Bits.truncate(bits, from.bitSize());
        double value = from.isFloat() ? Floats.value(bits, from.bitSize()) : whole;
        int rounding = move.get(Move.ROUNDING);
        if (to.isFloat()) {
            return toFloat(value, to.bitSize(), rounding);
        }
        return Bits.truncate(from.isFloat() ? toInteger(value, to, rounding) : whole, to.isHalf() ? 16 : 32);
    }

    private static long toFloat(double value, int bitSize, int rounding) {
        if (rounding == NEAREST_EVEN) {
            return Floats.bits(value, bitSize);
        }
        long inward = Floats.bits(value, bitSize, Rounding.TOWARD_ZERO);
        double kept = Floats.value(inward, bitSize);
        return (rounding == UP && value > 0 && kept < value) || (rounding == DOWN && value < 0 && kept > value)
                ? inward + 1
                : inward;
    }

    private static long toInteger(double value, DataType type, int rounding) {
        long whole = (long)
                switch (rounding) {
                    case NEAREST_EVEN -> Math.rint(value);
                    case UP -> Math.ceil(value);
                    case DOWN -> Math.floor(value);
                    default -> value;
                };
        long largest = Bits.mask(type.isSigned() ? type.bitSize() - 1 : type.bitSize());
        return Math.max(type.isSigned() ? -largest - 1 : 0, Math.min(largest, whole));
    }
}
