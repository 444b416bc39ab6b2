package shale.isa.gcn;

/** Facts about an opcode that its operands do not show, as bits for {@link Opcode#has}. */
public final class Trait {
    /** The first two sources can be exchanged. See {@link Opcode#commuted} for pairs of opcodes. */
    public static final int COMMUTES = 1;

    public static final int READS_SCC = 1 << 1;
    public static final int WRITES_SCC = 1 << 2;
    /** Writes exec besides its named results. */
    public static final int WRITES_EXEC = 1 << 3;
    /** The last source is the destination register. It is neither encoded nor listed. */
    public static final int TIED = 1 << 4;
    /** On gfx900 the 16-bit result leaves the register's other half alone. All other 16-bit results clear it. */
    public static final int KEEPS_HALF = 1 << 5;
    /** A vector instruction whose result is an SGPR. */
    public static final int SCALAR_RESULT = 1 << 6;
    /** Has no VOP3, SDWA or DPP form. */
    public static final int NARROW = 1 << 7;
    /** IMMEDIATE is a relative target. */
    public static final int BRANCH = 1 << 8;

    public static final int LOAD = 1 << 9;
    public static final int STORE = 1 << 10;
    public static final int ATOMIC = 1 << 11;
    /** Absent from gfx803. */
    public static final int GFX9 = 1 << 12;

    private Trait() {}

    /** The traits that follow from an opcode's place in the encoding. */
    static int implied(Format format, int number) {
        if (format == Format.VOPC) {
            return (number & execBit(number)) != 0 ? WRITES_EXEC : 0;
        }
        return format == Format.VOP3P || format == Format.GLOBAL || format == Format.SCRATCH ? GFX9 : 0;
    }

    /** The bit of a VOPC number that selects the v_cmpx form. The class tests, below 32, are packed closer. */
    static int execBit(int number) {
        return number < 32 ? 1 : 16;
    }

    /** Whether the opcode reads vcc without naming it. */
    public static boolean readsVcc(Opcode opcode) {
        return opcode == Opcode.V_DIV_FMAS_F32
                || opcode == Opcode.V_DIV_FMAS_F64
                || opcode == Opcode.S_CBRANCH_VCCZ
                || opcode == Opcode.S_CBRANCH_VCCNZ;
    }

    /** Whether the opcode reads m0 without naming it: the primitive for interpolation, the LDS limit on gfx803. */
    public static boolean readsM0(Opcode opcode, Chip chip) {
        return opcode.format() == Format.VINTRP
                || (chip == Chip.GFX803 && opcode.format() == Format.DS && opcode.has(LOAD | STORE | ATOMIC));
    }

    /** Whether the opcode's effect depends on exec without naming it. */
    public static boolean readsExec(Opcode opcode) {
        if (opcode.format().isScalarAlu()) {
            return opcode.has(WRITES_EXEC) || opcode == Opcode.S_CBRANCH_EXECZ || opcode == Opcode.S_CBRANCH_EXECNZ;
        }
        return opcode.format() != Format.SMEM && opcode != Opcode.V_READLANE_B32 && opcode != Opcode.V_WRITELANE_B32;
    }

    /** Whether a DS opcode takes two 8-bit offsets, in units of its element. */
    public static boolean hasTwoOffsets(Opcode opcode) {
        if (opcode.format() != Format.DS || opcode.number() >= 128) {
            return false;
        }
        int number = opcode.number() & 63;
        return number == 14 || number == 15 || number == 55 || number == 56;
    }
}
