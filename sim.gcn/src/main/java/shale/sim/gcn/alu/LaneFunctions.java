package shale.sim.gcn.alu;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.abi.FloatMode;

/** Chooses the function of a vector instruction. */
final class LaneFunctions {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;
    private static final int UNORDERED = 8;

    private LaneFunctions() {}

    /** The function for the first result; for a packed instruction, that of one half. */
    static LaneFunction of(Instruction instruction, Chip chip) {
        Opcode opcode = unpacked(instruction.opcode());
        if (opcode.format() == Format.VOPC) {
            return comparison(opcode);
        }
        return switch (opcode) {
            case V_CVT_PKRTZ_F16_F32 -> (a, b, c, mode) -> truncatedHalf(a, mode) | truncatedHalf(b, mode) << 16;
            case V_PACK_B32_F16 -> (a, b, c, mode) -> flushedHalf(a, mode) | flushedHalf(b, mode) << 16;
            case V_CVT_PKNORM_I16_F32 ->
                (a, b, c, mode) -> normalized(a, -1, Short.MAX_VALUE) | normalized(b, -1, Short.MAX_VALUE) << 16;
            case V_CVT_PKNORM_U16_F32 -> (a, b, c, mode) -> normalized(a, 0, 0xffff) | normalized(b, 0, 0xffff) << 16;
            case V_CVT_PK_U8_F32 -> (a, b, c, mode) -> withByte(c, 8 * (b & 3), Precision.SINGLE.value(a));
            default ->
                opcode.sourceType(0).isFloat() || opcode.type(Field.DST).isFloat()
                        ? new FloatFunction(opcode, instruction, chip)
                        : integer(opcode, instruction.has(Field.CLAMP));
        };
    }

    static LaneFunction carry(Opcode opcode) {
        if (opcode.sourceType(0).isFloat()) {
            Division division = Division.of(opcode);
            return (a, b, c, mode) -> division.rescales(
                            division.precision().value(b), division.precision().value(c))
                    ? 1
                    : 0;
        }
        boolean signed = isSigned(opcode);
        return (a, b, c, mode) -> IntegerMath.carries(opcode, extend(a, 32, signed), extend(b, 32, signed), c) ? 1 : 0;
    }

    /** Each packed opcode is named after the one that it applies to both halves. */
    private static Opcode unpacked(Opcode opcode) {
        return opcode.name().startsWith("V_PK_") ? Opcode.valueOf(opcode.name().replace("_PK_", "_")) : opcode;
    }

    private static LaneFunction integer(Opcode opcode, boolean saturates) {
        boolean signed = isSigned(opcode);
        int first = width(opcode.sourceType(0));
        int second = width(opcode.sourceType(1));
        int third = width(opcode.sourceType(2));
        LaneFunction exact = (a, b, c, mode) -> IntegerMath.result(
                opcode, extend(a, first, signed), extend(b, second, signed), extend(c, third, signed));
        long lowest = signed ? -1L << (first - 1) : 0;
        long highest = signed ? ~lowest : Bits.unsigned(-1, first);
        return saturates ? (a, b, c, mode) -> Bits.clamp(exact.apply(a, b, c, mode), lowest, highest) : exact;
    }

    /** The low bits of a comparison's number are the set of orders for which it holds. */
    private static LaneFunction comparison(Opcode opcode) {
        OperandType type = opcode.sourceType(0);
        Precision precision = Precision.of(type);
        if (opcode.sourceType(1) != type) {
            return (a, b, c, mode) -> b >> floatClass(a, precision) & 1;
        }
        int orders = opcode.number();
        if (type.isFloat()) {
            return (a, b, c, mode) -> (orders & floatOrder(precision, a, b, mode)) != 0 ? 1 : 0;
        }
        int unused = Long.SIZE - width(type);
        long bias = isSigned(opcode) ? 0 : Long.MIN_VALUE;
        return (a, b, c, mode) ->
                orders >> (Integer.signum(Long.compare(a << unused ^ bias, b << unused ^ bias)) + 1) & 1;
    }

    private static int floatOrder(Precision precision, long a, long b, int mode) {
        boolean exact = precision.keepsSourceDenormals(mode);
        double x = exact ? precision.value(a) : precision.flush(precision.value(a));
        double y = exact ? precision.value(b) : precision.flush(precision.value(b));
        return x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : UNORDERED;
    }

    /** Signalling NaN, quiet NaN, then from minus infinity through normal, denormal and zero and up again. */
    private static int floatClass(long bits, Precision precision) {
        double value = precision.value(bits);
        if (Double.isNaN(value)) {
            return (bits & precision.quietBit()) == 0 ? 0 : 1;
        }
        int rank = value == 0 ? 0 : precision.flush(value) == 0 ? 1 : Double.isFinite(value) ? 2 : 3;
        return (bits & precision.signBit()) == 0 ? 6 + rank : 5 - rank;
    }

    private static long truncatedHalf(long bits, int mode) {
        return flushedHalf(Precision.HALF.bits(Precision.HALF.round(Precision.SINGLE.value(bits), true)), mode);
    }

    private static long flushedHalf(long bits, int mode) {
        boolean flushes = (mode & FloatMode.DENORMALS_16_64) != FloatMode.DENORMALS_16_64 && (bits & 0x7c00) == 0;
        return bits & (flushes ? 0x8000 : 0xffff);
    }

    private static long normalized(long bits, int lowest, int scale) {
        return (long) Math.rint(Math.min(Math.max(Precision.SINGLE.value(bits), lowest), 1) * scale) & 0xffff;
    }

    private static long withByte(long word, long shift, double value) {
        return (word & ~(0xffL << shift)) | Bits.clamp((long) Math.rint(value), 0, 0xff) << shift;
    }

    private static boolean isSigned(Opcode opcode) {
        return opcode.name().charAt(opcode.name().lastIndexOf('_') + 1) == 'I';
    }

    private static int width(OperandType type) {
        return type.is16Bit() ? Short.SIZE : type.registers() == 2 ? Long.SIZE : Integer.SIZE;
    }

    private static long extend(long bits, int width, boolean signed) {
        return signed ? Bits.signed(bits, width) : Bits.unsigned(bits, width);
    }
}
