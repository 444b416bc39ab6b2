package shale.frontend.spirv;

import java.io.ByteArrayOutputStream;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import shale.ir.api.opcode.Bits;
import shale.isa.spirv.Spv;

/**
 * One SPIR-V instruction.
 *
 * @param words its operands, after the type and the result if it has them
 * @param offset the index of its first word in the module
 */
record Statement(Spv opcode, int type, int result, IntBuffer words, int offset) {
    int size() {
        return words.limit();
    }

    int get(int index) {
        if (index >= size()) {
            throw Refusal.malformed(this + " has too few operands");
        }
        return words.get(index);
    }

    int get(int index, int otherwise) {
        return index < size() ? words.get(index) : otherwise;
    }

    /** The operands from an index on. */
    int[] from(int index) {
        int[] rest = new int[Math.max(0, size() - index)];
        Arrays.setAll(rest, i -> words.get(index + i));
        return rest;
    }

    /** A literal of one word, or of two if it has 64 bits. */
    long literal(int index, int bitSize) {
        long low = Integer.toUnsignedLong(get(index));
        return bitSize == 64 ? low | (long) get(index + 1) << 32 : Bits.truncate(low, bitSize);
    }

    String string(int index) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int at = 0; ; at++) {
            int next = get(index + at / Integer.BYTES) >> (at % Integer.BYTES * Byte.SIZE) & 0xff;
            if (next == 0) {
                return bytes.toString(StandardCharsets.UTF_8);
            }
            bytes.write(next);
        }
    }

    /** The index of the operand that follows a string. */
    int afterString(int index) {
        int at = index;
        while (get(at) >>> 24 != 0) {
            at++;
        }
        return at + 1;
    }

    @Override
    public String toString() {
        return "Op" + opcode + " at word " + offset;
    }
}
