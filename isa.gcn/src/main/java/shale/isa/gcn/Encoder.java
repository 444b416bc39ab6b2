package shale.isa.gcn;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Encodes instructions into a growing sequence of words. */
public final class Encoder {
    private final Chip chip;
    private int[] words = new int[256];
    private int size;

    public Encoder(Chip chip) {
        this.chip = chip;
    }

    /**
     * Appends an instruction. The rules that go beyond the encoding are {@link Legality}'s.
     *
     * @throws IllegalArgumentException if the chip lacks the opcode, or the format has no room for a field's value
     */
    public void add(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (!opcode.supports(instruction.format(), chip)) {
            throw new IllegalArgumentException(
                    chip.targetName() + " has no " + instruction.format() + " form of " + opcode);
        }
        int base = instruction.format() == Format.VOP3 ? Layouts.vop3Base(opcode.format()) : 0;
        Layout layout = Layouts.of(instruction);
        long bits = layout.write(instruction, base + opcode.number(chip));
        addWord((int) bits);
        if (layout.words() == 2) {
            addWord((int) (bits >>> Integer.SIZE));
        }
        if (instruction.hasLiteral()) {
            if (layout.words() == 2) {
                throw new IllegalArgumentException(instruction.format() + " cannot hold the literal of " + opcode);
            }
            addWord(instruction.get(Field.LITERAL));
        }
    }

    public void addWord(int word) {
        if (size == words.length) {
            words = Arrays.copyOf(words, size * 2);
        }
        words[size++] = word;
    }

    /** The number of words so far, which is the position of the next instruction. */
    public int position() {
        return size;
    }

    /** Points the branch at one position to another. Returns false, changing nothing, if it is out of reach. */
    public boolean patchBranch(int branch, int target) {
        int distance = target - branch - 1;
        if (distance != (short) distance) {
            return false;
        }
        words[branch] = (words[branch] & 0xffff0000) | (distance & 0xffff);
        return true;
    }

    /** Replaces a word, such as a literal that was not known yet. */
    public void patchWord(int position, int word) {
        words[position] = word;
    }

    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(size * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words, 0, size);
        return bytes.array();
    }
}
