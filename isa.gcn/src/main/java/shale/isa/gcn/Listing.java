package shale.isa.gcn;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;

/** Prints a program as text that llvm-mc assembles to the same bytes. */
public final class Listing {
    private static final int COMMENT_COLUMN = 64;

    /** Comments for a listing, asked for by an instruction's position in words. Each is empty if there is none. */
    public interface Notes {
        Notes NONE = new Notes() {};

        /** Lines to show above the instruction. */
        default List<String> above(int position) {
            return List.of();
        }

        /** One line to show beside it. */
        default String beside(int position) {
            return "";
        }
    }

    private Listing() {}

    /**
     * Lists instructions, with labels for branch targets, and then the bytes after them as data.
     *
     * @param labelPrefix starts each label, so that listings can share a file
     */
    public static String of(byte[] code, int instructionBytes, Chip chip, String labelPrefix, Notes notes) {
        List<Instruction> instructions = Decoder.decode(code, instructionBytes, chip);
        BitSet targets = targets(instructions);
        StringBuilder text = new StringBuilder();
        int position = 0;
        for (Instruction instruction : instructions) {
            if (targets.get(position)) {
                text.append(label(labelPrefix, position)).append(":\n");
            }
            notes.above(position)
                    .forEach(line -> text.append("    ; ").append(line).append('\n'));
            String line = instruction.opcode().has(Trait.BRANCH)
                    ? instruction.opcode().mnemonic(chip)
                            + ' '
                            + label(labelPrefix, position + instruction.branchDistance())
                    : Printer.text(instruction, chip);
            String note = notes.beside(position);
            text.append("    ").append(line);
            if (!note.isEmpty()) {
                text.append(" ".repeat(Math.max(COMMENT_COLUMN - line.length(), 1)))
                        .append("; ")
                        .append(note);
            }
            text.append('\n');
            position += instruction.words();
        }
        appendData(text, ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).position(instructionBytes));
        return text.toString();
    }

    private static BitSet targets(List<Instruction> instructions) {
        BitSet targets = new BitSet();
        int position = 0;
        for (Instruction instruction : instructions) {
            if (instruction.opcode().has(Trait.BRANCH)) {
                targets.set(position + instruction.branchDistance());
            }
            position += instruction.words();
        }
        return targets;
    }

    private static String label(String prefix, int position) {
        return prefix + Integer.toHexString(position * Integer.BYTES);
    }

    private static void appendData(StringBuilder text, ByteBuffer data) {
        while (data.remaining() >= Integer.BYTES) {
            text.append("    .long ").append(Printer.hex(data.getInt()));
            for (int column = 1; column < 8 && data.remaining() >= Integer.BYTES; column++) {
                text.append(", ").append(Printer.hex(data.getInt()));
            }
            text.append('\n');
        }
        while (data.hasRemaining()) {
            text.append("    .byte ").append(Byte.toUnsignedInt(data.get())).append('\n');
        }
    }
}
