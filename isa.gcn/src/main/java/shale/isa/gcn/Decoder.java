package shale.isa.gcn;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns machine code back into instructions. */
public final class Decoder {
    private static final int FIRST_VOP3_ONLY = 448;

    private final IntBuffer words;
    private final Chip chip;

    private Decoder(IntBuffer words, Chip chip) {
        this.words = words;
        this.chip = chip;
    }

    /**
     * Decodes the first {@code length} bytes.
     *
     * @throws IllegalArgumentException if they hold anything but whole instructions from the opcode table
     */
    public static List<Instruction> decode(byte[] code, int length, Chip chip) {
        Decoder decoder = new Decoder(
                ByteBuffer.wrap(code, 0, length).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer(), chip);
        List<Instruction> instructions = new ArrayList<>();
        for (int position = 0; position * Integer.BYTES < length; ) {
            Instruction instruction = decoder.at(position);
            instructions.add(instruction);
            position += instruction.words();
        }
        return instructions;
    }

    private Instruction at(int position) {
        long second = position + 1 < words.limit() ? words.get(position + 1) : 0;
        long bits = Integer.toUnsignedLong(word(position)) | second << Integer.SIZE;
        Layout layout = Layouts.recognize(bits);
        Opcode opcode = layout == null ? null : opcode(layout, bits);
        if (layout == null || opcode == null || !opcode.supports(layout.format(), chip)) {
            throw refusal(position, "unknown instruction");
        }
        Instruction instruction = new Instruction(opcode).format(layout.format());
        if (Layouts.forOpcode(layout, opcode).read(bits, instruction) != 0) {
            throw refusal(position, "unsupported bits in " + opcode.mnemonic(chip));
        }
        settleOperands(instruction);
        int last = word(position + instruction.words() - 1);
        return instruction.hasLiteral() ? instruction.set(Field.LITERAL, last) : instruction;
    }

    private @Nullable Opcode opcode(Layout layout, long bits) {
        int number = layout.number(bits);
        Format own = layout.format();
        if (own == Format.SDWA || own == Format.DPP) {
            int prefix = (int) bits >>> 25;
            own = prefix == 0x3f ? Format.VOP1 : prefix == 0x3e ? Format.VOPC : Format.VOP2;
        } else if (own == Format.VOP3 && number < FIRST_VOP3_ONLY) {
            own = number >= Layouts.vop3Base(Format.VOP1)
                    ? Format.VOP1
                    : number >= Layouts.vop3Base(Format.VOP2) ? Format.VOP2 : Format.VOPC;
            number -= Layouts.vop3Base(own);
        }
        return Opcode.find(own, number, chip);
    }

    /** Adds the tied source, and drops the operands that other fields switch off. */
    private static void settleOperands(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.has(Trait.TIED)) {
            instruction.set(Field.source(opcode.sourceCount() - 1), instruction.get(Field.DST));
        }
        if (opcode.has(Trait.ATOMIC) && opcode.format() != Format.DS && !instruction.has(Field.GLC)) {
            instruction.set(Field.DST, Operands.NONE);
        }
        if (instruction.size(Field.SRC0) == 0) {
            instruction.set(Field.SRC0, Operands.NONE);
        }
        for (int source = 0; opcode == Opcode.EXP && source < Field.SOURCES; source++) {
            int channels = instruction.has(Field.COMPRESSED) ? 3 << 2 * source : 1 << source;
            if ((instruction.get(Field.MASK) & channels) == 0) {
                instruction.set(Field.source(source), Operands.NONE);
            }
        }
    }

    private int word(int position) {
        if (position >= words.limit()) {
            throw new IllegalArgumentException("the code ends inside an instruction");
        }
        return words.get(position);
    }

    private IllegalArgumentException refusal(int position, String reason) {
        return new IllegalArgumentException(
                String.format("%s at byte 0x%x: %08x", reason, position * Integer.BYTES, word(position)));
    }
}
