package shale.isa.gcn;

/** The values of the SDWA and DPP fields, and which modifiers each opcode takes. */
public final class Modifiers {
    /** The first of four selects of a byte. */
    public static final int SELECT_BYTE = 0;
    /** The first of two selects of a 16-bit word. */
    public static final int SELECT_WORD = 4;

    public static final int SELECT_DWORD = 6;

    public static final int UNUSED_ZERO = 0;
    public static final int UNUSED_SIGN = 1;
    public static final int UNUSED_PRESERVE = 2;

    /** Add a distance of 1 to 15 to this and the next two. Controls below it permute a quad, two bits a lane. */
    public static final int ROW_SHIFT_LEFT = 0x100;

    public static final int ROW_SHIFT_RIGHT = 0x110;
    public static final int ROW_ROTATE_RIGHT = 0x120;
    public static final int WAVE_SHIFT_LEFT = 0x130;
    public static final int WAVE_ROTATE_LEFT = 0x134;
    public static final int WAVE_SHIFT_RIGHT = 0x138;
    public static final int WAVE_ROTATE_RIGHT = 0x13c;
    public static final int ROW_MIRROR = 0x140;
    public static final int ROW_HALF_MIRROR = 0x141;
    public static final int ROW_BROADCAST_15 = 0x142;
    public static final int ROW_BROADCAST_31 = 0x143;

    private Modifiers() {}

    /** The DPP control by which each lane of a quad reads the given lane. */
    public static int quadPermute(int first, int second, int third, int fourth) {
        return first | second << 2 | third << 4 | fourth << 6;
    }

    /** Whether a source takes NEG, and ABS unless the opcode is packed or has a carry. */
    public static boolean takesSign(Opcode opcode, int source) {
        if (opcode.has(Trait.TIED) && source == opcode.sourceCount() - 1) {
            return false;
        }
        return opcode.sourceType(source).isFloat() || (opcode == Opcode.V_CNDMASK_B32 && source < 2);
    }

    /** Whether the opcode takes OUTPUT_MODIFIER. */
    public static boolean takesOutputModifier(Opcode opcode) {
        return opcode.type(Field.DST).isFloat()
                && opcode.supports(Format.VOP3, Chip.GFX900)
                && !(opcode.format() == Format.VOP3 && opcode.has(Trait.KEEPS_HALF));
    }

    /** Whether CLAMP limits a float result to [0, 1] or saturates an integer one. */
    public static boolean takesClamp(Opcode opcode) {
        return switch (opcode) {
            case V_ADD_CO_U32,
                    V_SUB_CO_U32,
                    V_SUBREV_CO_U32,
                    V_ADD_U32,
                    V_SUB_U32,
                    V_SUBREV_U32,
                    V_ADD_I32,
                    V_SUB_I32,
                    V_ADD_U16,
                    V_SUB_U16,
                    V_SUBREV_U16,
                    V_ADD_I16,
                    V_SUB_I16,
                    V_PK_ADD_U16,
                    V_PK_SUB_U16,
                    V_PK_ADD_I16,
                    V_PK_SUB_I16 -> true;
            default ->
                opcode.type(Field.DST).isFloat() && opcode.format() != Format.VINTRP && !opcode.has(Trait.NARROW);
        };
    }

    /** Whether the opcode takes OP_SEL. */
    public static boolean takesOpSel(Opcode opcode, Chip chip) {
        return chip == Chip.GFX900
                && (opcode.format() == Format.VOP3P
                        || (opcode.format() == Format.VOP3
                                && opcode.sourceType(0).is16Bit()
                                && !isLegacy16(opcode)));
    }

    /** These are gfx803's 16-bit multiply-adds, which gfx900 keeps under their old numbers. */
    private static boolean isLegacy16(Opcode opcode) {
        return opcode.number() >= Opcode.V_MAD_LEGACY_F16.number()
                && opcode.number() <= Opcode.V_FMA_LEGACY_F16.number();
    }

    /** Whether an opcode of a 32-bit vector format also has the wanted longer one. */
    static boolean widens(Opcode opcode, Format wanted, Chip chip) {
        Format own = opcode.format();
        if ((own != Format.VOP1 && own != Format.VOP2 && own != Format.VOPC) || opcode.has(Trait.NARROW)) {
            return false;
        }
        boolean oneRegister = opcode.sourceType(0).registers() == 1 && opcode.type(Field.DST) != OperandType.F64;
        return wanted == Format.VOP3
                || (wanted == Format.SDWA && oneRegister && (chip == Chip.GFX803 || !opcode.has(Trait.TIED)))
                || (wanted == Format.DPP && oneRegister && own != Format.VOPC);
    }
}
