package shale.isa.gcn;

/** The parts of an instruction. {@link Format} says which ones a format takes. Flags are 0 or 1. */
public enum Field {
    /** The result, as one of the {@link Operands}; so are the next five. */
    DST,
    /** The second result, a lane mask. */
    CARRY,
    SRC0,
    SRC1,
    SRC2,
    SRC3,
    /** The 32 bits that a source of {@link Operands#LITERAL} stands for; the high half of a double. */
    LITERAL,
    IMMEDIATE,
    /** A bit for each source. */
    ABS,
    /** A bit for each source, applied after ABS. */
    NEG,
    /** A bit for each source. */
    NEG_HIGH,
    /** A bit for each source, to read its high half; in VOP3, bit 3 writes the high half. */
    OP_SEL,
    /** A bit for each source: packed opcodes feed its high half to the high result, v_mad_mix reads it as a half. */
    OP_SEL_HIGH,
    CLAMP,
    /** Multiplies the result by 2 (1), 4 (2) or 0.5 (3). Ignored while the result's size keeps denormals. */
    OUTPUT_MODIFIER,
    /** One of the selects in {@link Modifiers}; so are the next two. */
    DST_SELECT,
    SRC0_SELECT,
    SRC1_SELECT,
    /** What happens to the bits that DST_SELECT leaves out; see {@link Modifiers}. */
    DST_UNUSED,
    /** A bit for each source. */
    SIGN_EXTEND,
    /** See {@link Modifiers}. */
    DPP_CONTROL,
    ROW_MASK,
    BANK_MASK,
    /** Reads zero from a lane that is out of range or inactive; without it, the reading lane is not written. */
    BOUND_CONTROL,
    ATTRIBUTE,
    CHANNEL,
    GLC,
    SLC,
    OFFSET_ENABLED,
    INDEXED,
    DATA_FORMAT,
    NUMBER_FORMAT,
    /** The channels of an image access or export. */
    MASK,
    UNNORMALIZED,
    /** The image address has a layer or cube face. */
    ARRAY,
    /** The number of address registers of an image access, for listings only: the encoding does not hold it. */
    ADDRESS_COUNT,
    /** See {@link ExportTarget}. */
    TARGET,
    COMPRESSED,
    DONE,
    VALID_MASK;

    /** The number of operand fields, which come first. */
    public static final int OPERANDS = 6;

    public static final int SOURCES = 4;

    private static final Field[] ALL = values();
    static final int COUNT = ALL.length;

    public static Field source(int index) {
        return ALL[SRC0.ordinal() + index];
    }

    /** The field with this ordinal. */
    public static Field at(int ordinal) {
        return ALL[ordinal];
    }

    public boolean isOperand() {
        return ordinal() < OPERANDS;
    }

    public boolean isResult() {
        return this == DST || this == CARRY;
    }

    long bit() {
        return 1L << ordinal();
    }
}
