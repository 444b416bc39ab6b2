package shale.isa.gcn;

import java.util.Arrays;

/** How an opcode reads or writes an operand. Each has a letter in the opcode table. */
public enum OperandType {
    /** '-': absent. */
    NONE(0),
    /** 's'. */
    B16(1),
    /** 'i'. */
    B32(1),
    /** 'l'. */
    B64(2),
    /** 'h'. */
    F16(1),
    /** 'f'. */
    F32(1),
    /** 'd'. */
    F64(2),
    /** 'S': two 16-bit integers. */
    PACKED_B16(1),
    /** 'H': two halves. */
    PACKED_F16(1),
    /** 'm': one bit for each lane, in a scalar pair. */
    MASK(2),
    /** '3'. */
    B96(3),
    /** '4'. */
    B128(4),
    /** '8'. */
    B256(8),
    /** 'x'. */
    B512(16),
    /** '*': the size depends on other fields; see {@link Instruction#size}. */
    VARIABLE(0);

    private static final String LETTERS = "-silhfdSHm348x*";
    private static final OperandType[] ALL = values();

    private final int registers;

    OperandType(int registers) {
        this.registers = registers;
    }

    public int registers() {
        return registers;
    }

    public boolean isFloat() {
        return this == F16 || this == F32 || this == F64 || this == PACKED_F16;
    }

    /** Whether a value, or each half of a packed one, has 16 bits. */
    public boolean is16Bit() {
        return this == B16 || this == F16 || this == PACKED_B16 || this == PACKED_F16;
    }

    /** The types of "results=sources", indexed as the operand {@link Field}s are. */
    static OperandType[] parse(String signature) {
        OperandType[] types = new OperandType[Field.OPERANDS];
        Arrays.fill(types, NONE);
        int slot = 0;
        for (int i = 0; i < signature.length(); i++) {
            char letter = signature.charAt(i);
            if (letter == '=') {
                slot = Field.OPERANDS - Field.SOURCES;
            } else {
                types[slot++] = ALL[LETTERS.indexOf(letter)];
            }
        }
        return types;
    }
}
