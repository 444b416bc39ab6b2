package shale.isa.gcn;

/**
 * Where a field, or one bit of it, lies in the 64 bits of an instruction.
 *
 * @param fieldShift for {@link Kind#BIT}, which bit of the field
 */
record Slice(Field field, Kind kind, int position, int width, int fieldShift) {
    /** How a field's value maps to the stored bits. */
    enum Kind {
        UNSIGNED,
        SIGNED,
        /** One bit of a field that has a bit for each source. */
        BIT,
        VGPR,
        /** A VGPR, or an SGPR where the opcode's result is scalar. */
        RESULT,
        /** An SGPR, divided by two. */
        PAIR,
        /** An SGPR, divided by four. */
        QUAD,
        /** An SDWA source: eight bits, and 23 bits above its first source's place a flag for "scalar". */
        SUB_DWORD,
        /** An SDWA comparison's result: zero for vcc, or else the SGPR and a flag. */
        SUB_DWORD_MASK,
        /** Not stored: always vcc. */
        VCC,
        /** Not stored: always the literal. */
        LITERAL
    }

    private static final int MASK_FLAG = 0x80;

    long mask() {
        return ((1L << width) - 1) << position | (kind == Kind.SUB_DWORD ? scalarFlag() : 0);
    }

    /** The bits for a value. Whether it fits shows when {@link #read} gives it back. */
    long write(int value) {
        int stored = switch (kind) {
            case UNSIGNED, SIGNED, VGPR, RESULT, SUB_DWORD, VCC, LITERAL -> value;
            case BIT -> value >> fieldShift;
            case PAIR -> value >> 1;
            case QUAD -> value >> 2;
            case SUB_DWORD_MASK -> value == Operands.VCC ? 0 : value | MASK_FLAG;
        };
        long flag = kind == Kind.SUB_DWORD && !Operands.isVector(value) ? scalarFlag() : 0;
        return (stored & ((1L << width) - 1)) << position | flag;
    }

    int read(long bits, Opcode opcode) {
        int stored = (int) (bits >>> position & ((1L << width) - 1));
        return switch (kind) {
            case UNSIGNED -> stored;
            case SIGNED -> stored << -width >> -width;
            case BIT -> stored << fieldShift;
            case VGPR -> Operands.vgpr(stored);
            case RESULT ->
                opcode.has(Trait.SCALAR_RESULT) || opcode.format() == Format.VOPC ? stored : Operands.vgpr(stored);
            case PAIR -> stored << 1;
            case QUAD -> stored << 2;
            case SUB_DWORD -> (bits & scalarFlag()) != 0 ? stored : Operands.vgpr(stored);
            case SUB_DWORD_MASK -> (stored & MASK_FLAG) == 0 ? Operands.VCC : stored - MASK_FLAG;
            case VCC -> Operands.VCC;
            case LITERAL -> Operands.LITERAL;
        };
    }

    private long scalarFlag() {
        return 1L << (field == Field.SRC0 ? 55 : 63);
    }
}
