package shale.sim.ir3;

import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Rounding;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Move;

/** What the arithmetic instructions compute. Floats lose their denormals, and a multiply-add rounds twice. */
final class Operations {
    /** How an instruction reads its sources, which decides what its modifiers do and how a half result is widened. */
    enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        BITS;

        long modify(long bits, int size, boolean absolute, boolean negate) {
            if (this == FLOAT) {
                return (absolute ? bits & ~Bits.signBit(size) : bits) ^ (negate ? Bits.signBit(size) : 0);
            }
            long magnitude = absolute ? Math.abs(Bits.signed(bits, size)) : bits;
            return Bits.truncate(!negate ? magnitude : this == BITS ? ~magnitude : -magnitude, size);
        }
    }

    private Operations() {}

    static Kind kindOf(Decoded instruction) {
        if (instruction.category() == 1) {
            return instruction.type(Move.SOURCE_TYPE).isFloat() ? Kind.FLOAT : Kind.BITS;
        }
        String name = instruction.op().name();
        return switch (instruction.category() == 4
                ? 'F'
                : name.contains("_") ? name.charAt(name.indexOf('_') + 1) : 'B') {
            case 'F' -> Kind.FLOAT;
            case 'S' -> Kind.SIGNED;
            case 'B' -> Kind.BITS;
            default -> Kind.UNSIGNED;
        };
    }

    static long evaluate(Decoded instruction, Kind kind, long a, long b, long c) {
        int size = instruction.readsHalves() ? 16 : 32;
        if (isSelect(instruction.op())) {
            long chosen = b >= RegisterFile.UNDEFINED ? b : selects(kind, b, size) ? a : c;
            return chosen >= RegisterFile.UNDEFINED || kind != Kind.FLOAT
                    ? widened(chosen, kind, size)
                    : floatResult(instruction, real(chosen, size), size);
        }
        if ((a | b | c) >= RegisterFile.UNDEFINED) {
            return RegisterFile.UNDEFINED;
        }
        if (instruction.format() == Format.COMPARE) {
            return compare(instruction, kind, a, b, size);
        }
        if (kind == Kind.FLOAT) {
            return floatResult(
                    instruction, ofFloats(instruction.op(), real(a, size), real(b, size), real(c, size), size), size);
        }
        if (instruction.has(Alu.SATURATE) && instruction.format() != Format.COMBINE) {
            return saturated(instruction, kind, extended(a, kind, size), extended(b, kind, size), size);
        }
        long result = ofIntegers(
                instruction.op(), extended(a, kind, size), extended(b, kind, size), extended(c, kind, size), size);
        // The 24-bit multiplies give all 32 bits of a product of halves.
        boolean whole = instruction.op() == Ir3Op.MUL_S24 || instruction.op() == Ir3Op.MUL_U24;
        return widened(Bits.truncate(result, whole ? 32 : size), kind, whole ? 32 : size);
    }

    private static boolean isSelect(Ir3Op op) {
        return op.compareTo(Ir3Op.SEL_B16) >= 0 && op.compareTo(Ir3Op.SEL_F32) <= 0;
    }

    private static boolean selects(Kind kind, long condition, int size) {
        return kind == Kind.FLOAT
                ? real(condition, size) >= 0
                : kind == Kind.SIGNED ? Bits.signed(condition, size) >= 0 : condition != 0;
    }

    private static long extended(long bits, Kind kind, int size) {
        return kind == Kind.SIGNED ? Bits.signed(bits, size) : bits;
    }

    private static long widened(long bits, Kind kind, int size) {
        return bits >= RegisterFile.UNDEFINED ? bits : Bits.truncate(extended(bits, kind, size), 32);
    }

    private static double real(long bits, int size) {
        return Floats.value(flushed(bits, size), size);
    }

    private static long flushed(long bits, int size) {
        return Floats.isDenormal(bits, size) ? bits & Bits.signBit(size) : bits;
    }

    /** A result is rounded at its sources' size. Converting it on the way out rounds toward zero. */
    private static long floatResult(Decoded instruction, double value, int size) {
        double limited = !instruction.has(Alu.SATURATE) ? value : value > 0 ? Math.min(value, 1) : 0;
        long bits = flushed(Floats.bits(limited, size), size);
        return instruction.has(Alu.CONVERT)
                ? Floats.bits(Floats.value(bits, size), size == 16 ? 32 : 16, Rounding.TOWARD_ZERO)
                : bits;
    }

    private static long compare(Decoded instruction, Kind kind, long a, long b, int size) {
        double x = kind == Kind.FLOAT ? real(a, size) : extended(a, kind, size);
        double y = kind == Kind.FLOAT ? real(b, size) : extended(b, kind, size);
        boolean holds = switch (Alu.Condition.values()[instruction.get(Alu.CONDITION)]) {
            case LT -> x < y;
            case LE -> x <= y;
            case GT -> x > y;
            case GE -> x >= y;
            case EQ -> x == y;
            case NE -> x != y;
        };
        Ir3Op op = instruction.op();
        return !holds ? 0 : op == Ir3Op.CMPV_F || op == Ir3Op.CMPV_S || op == Ir3Op.CMPV_U ? Bits.mask(32) : 1;
    }

    private static double ofFloats(Ir3Op op, double a, double b, double c, int size) {
        return switch (op) {
            case ADD_F -> a + b;
            case MUL_F -> a * b;
            case MAD_F16, MAD_F32 -> real(Floats.bits(a * b, size), size) + c;
            case MIN_F -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
            case MAX_F -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b);
            case SIGN_F -> Math.signum(a);
            case FLOOR_F -> Math.floor(a);
            case CEIL_F -> Math.ceil(a);
            case RNDNE_F -> Math.rint(a);
            case RNDAZ_F -> Math.copySign(Math.floor(Math.abs(a) + 0.5), a);
            case TRUNC_F -> Math.copySign(Math.floor(Math.abs(a)), a);
            case RCP -> 1 / a;
            case RSQ, HRSQ -> 1 / Math.sqrt(a);
            case SQRT -> Math.sqrt(a);
            case LOG2, HLOG2 -> Math.log(a) / Math.log(2);
            case EXP2, HEXP2 -> Math.pow(2, a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            default -> a;
        };
    }

    private static long saturated(Decoded instruction, Kind kind, long a, long b, int size) {
        long exact = switch (instruction.op()) {
            case ADD_S, ADD_U -> a + b;
            case SUB_S, SUB_U -> a - b;
            default -> throw instruction.fault("cannot saturate");
        };
        long largest = Bits.mask(kind == Kind.SIGNED ? size - 1 : size);
        return Bits.truncate(Math.max(kind == Kind.SIGNED ? -largest - 1 : 0, Math.min(largest, exact)), 32);
    }

    private static long ofIntegers(Ir3Op op, long a, long b, long c, int size) {
        int shift = size - 1;
        return switch (op) {
            case ADD_U, ADD_S -> a + b;
            case SUB_U, SUB_S -> a - b;
            case MIN_U, MIN_S -> Math.min(a, b);
            case MAX_U, MAX_S -> Math.max(a, b);
            case AND_B -> a & b;
            case OR_B -> a | b;
            case XOR_B -> a ^ b;
            case NOT_B -> ~a;
            case MUL_U24, MAD_U24 -> Bits.truncate(a, 24) * Bits.truncate(b, 24) + c;
            case MUL_S24, MAD_S24 -> Bits.signed(a, 24) * Bits.signed(b, 24) + c;
            case MULL_U -> (a & 0xffff) * (b & 0xffff);
            case MAD_U16, MAD_S16 -> a * b + c;
            case MADSH_M16 -> ((a & 0xffff) * (b >>> 16) << 16) + c;
            case MADSH_U16 -> ((a & 0xffff) * (b & 0xffff) << 16) + c;
            case BFREV_B -> Long.reverse(a) >>> (64 - size);
            case CLZ_B -> leadingZeros(a, size);
            case CLZ_S -> leadingZeros(a ^ a >> 63, size);
            case CBITS_B -> Long.bitCount(a);
            case SHL_B -> a << (b & shift);
            case SHR_B -> a >>> (b & shift);
            case ASHR_B -> Bits.signed(a, size) >> (b & shift);
            case MGEN_B -> Bits.mask((int) a & shift) << (b & shift);
            case GETBIT_B -> a >>> (b & shift) & 1;
            case SHRM -> b >>> (a & shift) & c;
            case SHLM -> b << (a & shift) & c;
            case SHRG -> b >>> (a & shift) | c;
            case SHLG -> b << (a & shift) | c;
            case ANDG -> (a & b) | c;
            default -> a;
        };
    }

    private static long leadingZeros(long bits, int size) {
        return bits == 0 ? -1 : Long.numberOfLeadingZeros(bits) - (64L - size);
    }
}
