package shale.isa.gcn;

import java.util.Arrays;

/**
 * One instruction on physical registers: an opcode, a format and a value for each {@link Field}. It is mutable so that
 * a backend can encode a whole program through one instance.
 */
public final class Instruction {
    private static final int ALL_SOURCES = 7;
    private static final int ALL_ROWS = 15;

    private static final int COMMON_FIELDS = Field.OUTPUT_MODIFIER.ordinal() + 1;

    /** By field. Most instructions have only the first few, and those past the end are zero. */
    private int[] values = new int[COMMON_FIELDS];

    private Opcode opcode;
    private Format format;
    private long present;

    public Instruction(Opcode opcode) {
        this.opcode = opcode;
        this.format = opcode.format();
        start();
    }

    /** Starts again with this opcode in its shortest format, with no operands and neutral modifiers. */
    public Instruction reset(Opcode newOpcode) {
        opcode = newOpcode;
        format = newOpcode.format();
        present = 0;
        Arrays.fill(values, 0);
        return start();
    }

    /** Sets the fields that are not neutral at zero. */
    private Instruction start() {
        Arrays.fill(values, 0, Field.OPERANDS, Operands.NONE);
        boolean packed = format == Format.VOP3P && opcode.sourceType(0).is16Bit();
        return packed ? set(Field.OP_SEL_HIGH, ALL_SOURCES) : this;
    }

    /** Chooses a longer format and makes its fields neutral: whole dwords for SDWA, all rows and banks for DPP. */
    public Instruction format(Format newFormat) {
        format = newFormat;
        if (format == Format.SDWA) {
            set(Field.DST_SELECT, opcode.format() == Format.VOPC ? 0 : Modifiers.SELECT_DWORD);
            set(Field.SRC0_SELECT, Modifiers.SELECT_DWORD);
            set(Field.SRC1_SELECT, opcode.format() == Format.VOP1 ? 0 : Modifiers.SELECT_DWORD);
        } else if (format == Format.DPP) {
            set(Field.ROW_MASK, ALL_ROWS).set(Field.BANK_MASK, ALL_ROWS);
        }
        return this;
    }

    /** Sets a field. s_setreg_imm32_b32 has no inline constants, so there one becomes the literal. */
    public Instruction set(Field field, int value) {
        if (opcode == Opcode.S_SETREG_IMM32_B32 && field == Field.SRC0 && Operands.isInline(value)) {
            return set(Field.LITERAL, (int) Operands.inlineValue(value, OperandType.B32))
                    .set(field, Operands.LITERAL);
        }
        if (field.ordinal() >= values.length) {
            values = Arrays.copyOf(values, Field.COUNT);
        }
        values[field.ordinal()] = value;
        boolean neutral = value == (field.isOperand() ? Operands.NONE : 0);
        present = neutral ? present & ~field.bit() : present | field.bit();
        return this;
    }

    public Instruction set(Field flag, boolean value) {
        return set(flag, value ? 1 : 0);
    }

    /** Sets DST and then the sources in order. */
    public Instruction operands(int destination, int... sources) {
        set(Field.DST, destination);
        for (int i = 0; i < sources.length; i++) {
            set(Field.source(i), sources[i]);
        }
        return this;
    }

    /** Makes a source an inline constant if it can be, and otherwise the literal. */
    public Instruction constant(Field source, int bits) {
        OperandType type = opcode.type(source);
        int operand = Operands.constant(bits, type);
        if (operand == Operands.LITERAL) {
            set(Field.LITERAL, type.is16Bit() ? bits & 0xffff : bits);
        }
        return set(source, operand);
    }

    public Opcode opcode() {
        return opcode;
    }

    public Format format() {
        return format;
    }

    public int get(Field field) {
        return field.ordinal() < values.length ? values[field.ordinal()] : 0;
    }

    /** Whether a flag is set, a modifier is not zero, or an operand is there. */
    public boolean has(Field field) {
        return (present & field.bit()) != 0;
    }

    /** Whether a field with a bit for each source has this source's bit. */
    public boolean has(Field field, int source) {
        return (get(field) >> source & 1) != 0;
    }

    public int source(int index) {
        return values[Field.SRC0.ordinal() + index];
    }

    public boolean hasLiteral() {
        return source(0) == Operands.LITERAL || source(1) == Operands.LITERAL || source(2) == Operands.LITERAL;
    }

    /** The encoded length in 32-bit words. */
    public int words() {
        return Layouts.of(this).words() + (hasLiteral() ? 1 : 0);
    }

    /** The distance in words from this branch to its target. */
    public int branchDistance() {
        return 1 + (short) get(Field.IMMEDIATE);
    }

    /** The number of registers that an operand covers; 0 if it is absent. */
    public int size(Field operand) {
        if (!has(operand)) {
            return 0;
        }
        OperandType type = opcode.type(operand);
        if (type != OperandType.VARIABLE) {
            return type.registers();
        }
        if (format == Format.GLOBAL || format == Format.SCRATCH) {
            return (format == Format.GLOBAL ? 2 : 1) - (has(Field.SRC2) ? 1 : 0);
        }
        if (format != Format.MIMG) {
            return get(Field.INDEXED) + get(Field.OFFSET_ENABLED);
        }
        if (operand == Field.SRC0) {
            return Math.max(get(Field.ADDRESS_COUNT), ImageAddress.shortest(opcode));
        }
        int channels = ImageAddress.isGather(opcode) ? 4 : Integer.bitCount(get(Field.MASK));
        return operand == Field.DST && opcode == Opcode.IMAGE_ATOMIC_CMPSWAP ? channels / 2 : channels;
    }

    long present() {
        return present;
    }

    @Override
    public String toString() {
        return Printer.text(this, Chip.GFX900);
    }
}
