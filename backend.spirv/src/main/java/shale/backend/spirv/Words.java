package shale.backend.spirv;

import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import shale.isa.spirv.Spv;

/** A growing run of instructions. */
final class Words {
    private int[] words = new int[64];
    private int size;

    int size() {
        return size;
    }

    void add(Spv opcode, int... operands) {
        begin(opcode, operands.length);
        append(operands, operands.length);
    }

    /** Adds an instruction whose first two operands are a type and a result. */
    void add(Spv opcode, int type, int result, int[] operands) {
        begin(opcode, operands.length + 2);
        words[size++] = type;
        words[size++] = result;
        append(operands, operands.length);
    }

    /** Adds an instruction with a string between two runs of operands. */
    void add(Spv opcode, int[] before, String text, int... after) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = bytes.length / Integer.BYTES + 1;
        begin(opcode, before.length + length + after.length);
        append(before, before.length);
        for (int i = 0; i < bytes.length; i++) {
            words[size + i / Integer.BYTES] |= Byte.toUnsignedInt(bytes[i]) << (i % Integer.BYTES * Byte.SIZE);
        }
        size += length;
        append(after, after.length);
    }

    void set(int index, int word) {
        words[index] = word;
    }

    void copyTo(IntBuffer buffer) {
        buffer.put(words, 0, size);
    }

    private void begin(Spv opcode, int operandCount) {
        if (operandCount >= 0xffff) {
            throw new Unsupported("an instruction of more than 65535 words");
        }
        if (size + operandCount + 1 > words.length) {
            words = Arrays.copyOf(words, 2 * (size + operandCount + 1));
        }
        words[size++] = (operandCount + 1) << 16 | opcode.number();
    }

    private void append(int[] more, int count) {
        System.arraycopy(more, 0, words, size, count);
        size += count;
    }
}
