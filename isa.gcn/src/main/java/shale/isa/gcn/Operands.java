package shale.isa.gcn;

/** Operands as the hardware numbers them: SGPRs from 0, special registers, constants, then VGPRs from 256. */
public final class Operands {
    public static final int NONE = -1;
    public static final int FLAT_SCRATCH = 102;
    public static final int VCC = 106;
    public static final int M0 = 124;
    public static final int EXEC = 126;
    public static final int ZERO = 128;
    public static final int VCCZ = 251;
    public static final int EXECZ = 252;
    public static final int SCC = 253;
    public static final int LITERAL = 255;
    public static final int FIRST_VGPR = 256;
    /** One more than the highest operand. */
    public static final int COUNT = 512;

    static final int FIRST_FLOAT = 240;
    private static final int LARGEST_INTEGER = 192;
    private static final int SMALLEST_INTEGER = 208;

    // 0.5, 1, 2 and 4, each followed by its negation, and 1 / (2 pi).
    private static final long[] HALVES = {0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118};
    private static final long[] FLOATS = {
        0x3f000000L,
        0xbf000000L,
        0x3f800000L,
        0xbf800000L,
        0x40000000L,
        0xc0000000L,
        0x40800000L,
        0xc0800000L,
        0x3e22f983L
    };
    private static final long[] DOUBLES = {
        0x3fe0L << 48,
        0xbfe0L << 48,
        0x3ff0L << 48,
        0xbff0L << 48,
        0x4000L << 48,
        0xc000L << 48,
        0x4010L << 48,
        0xc010L << 48,
        0x3fc45f306dc9c882L
    };

    private Operands() {}

    public static int sgpr(int index) {
        return index;
    }

    public static int vgpr(int index) {
        return FIRST_VGPR + index;
    }

    public static boolean isVector(int operand) {
        return operand >= FIRST_VGPR;
    }

    /** Whether it is an SGPR or a special register such as vcc, m0 or exec. */
    public static boolean isScalarRegister(int operand) {
        return operand >= 0 && operand < ZERO;
    }

    public static boolean isInline(int operand) {
        return (operand >= ZERO && operand <= SMALLEST_INTEGER)
                || (operand >= FIRST_FLOAT && operand < FIRST_FLOAT + FLOATS.length);
    }

    /**
     * The inline constant that reads as these bits in an operand of this type, or else {@link #LITERAL}. Bits above
     * the type's size are ignored; for a packed type, the result gives the low half only.
     */
    public static int constant(long bits, OperandType type) {
        int unused = Long.SIZE - width(type);
        long signed = bits << unused >> unused;
        if (signed >= -16 && signed <= 64) {
            return (int) (signed >= 0 ? ZERO + signed : LARGEST_INTEGER - signed);
        }
        if (type == OperandType.B16 || type == OperandType.PACKED_B16) {
            return LITERAL;
        }
        long unsigned = bits << unused >>> unused;
        long[] table = floats(type);
        for (int i = 0; i < table.length; i++) {
            if (table[i] == unsigned) {
                return FIRST_FLOAT + i;
            }
        }
        return LITERAL;
    }

    /** The bits of an inline constant in an operand of this type. Integers are sign-extended to 64 bits. */
    public static long inlineValue(int operand, OperandType type) {
        if (operand >= FIRST_FLOAT) {
            return floats(type)[operand - FIRST_FLOAT];
        }
        return operand <= LARGEST_INTEGER ? operand - ZERO : LARGEST_INTEGER - operand;
    }

    private static int width(OperandType type) {
        return type.is16Bit() ? Short.SIZE : type.registers() == 2 ? Long.SIZE : Integer.SIZE;
    }

    /** A 16-bit integer operand reads the single-precision pattern, whose low half is of no use. */
    private static long[] floats(OperandType type) {
        return type.is16Bit() && type.isFloat() ? HALVES : type.registers() == 2 ? DOUBLES : FLOATS;
    }

    /** The assembler's name for {@code count} registers that start at {@code operand}. */
    public static String name(int operand, int count) {
        if (isVector(operand) || operand < Chip.SGPR_LIMIT) {
            String file = isVector(operand) ? "v" : "s";
            int first = operand % FIRST_VGPR;
            return count == 1 ? file + first : file + '[' + first + ':' + (first + count - 1) + ']';
        }
        String half = count == 2 ? "" : operand % 2 == 0 ? "_lo" : "_hi";
        return switch (operand) {
            case FLAT_SCRATCH, FLAT_SCRATCH + 1 -> "flat_scratch" + half;
            case VCC, VCC + 1 -> "vcc" + half;
            case EXEC, EXEC + 1 -> "exec" + half;
            case M0 -> "m0";
            case VCCZ -> "src_vccz";
            case EXECZ -> "src_execz";
            case SCC -> "src_scc";
            default -> "reserved_" + operand;
        };
    }
}
