package acme.backend;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import shale.ir.api.opcode.Op;

/**
 * One instruction of 32 bytes: the kind, the register that it writes, four that it reads, and an immediate. An unused
 * register is {@link #NONE}.
 */
record Word(Kind kind, int result, int a, int b, int c, int d, long immediate) {
    static final int BYTES = 32;
    static final int NONE = -1;

    /** What an instruction does, and what its immediate holds. */
    enum Kind {
        /** The immediate itself. */
        SET,
        MOVE,
        /** An operation: its number, the operands' size and the result's size. */
        COMPUTE,
        /** Part of the invocation's place in the grid: which vector, and which component. */
        PLACE,
        /** Element {@code a} of a descriptor: its set and binding. */
        DESCRIPTOR,
        /** From buffer {@code a}, or the push constants without one, at {@code b}: a size and an added offset. */
        LOAD,
        /** {@code c} to buffer {@code a} at {@code b}: a size and an added offset. */
        STORE,
        /** To the instruction whose index is the immediate. */
        JUMP,
        /** The same, if {@code a} is zero. */
        UNLESS,
        END
    }

    static Word of(Kind kind, int result, long immediate, int... sources) {
        int[] all = {NONE, NONE, NONE, NONE};
        System.arraycopy(sources, 0, all, 0, sources.length);
        return new Word(kind, result, all[0], all[1], all[2], all[3], immediate);
    }

    /** An immediate of three 16-bit fields. */
    static long fields(int first, int second, int third) {
        return first | (long) second << 16 | (long) third << 32;
    }

    int field(int index) {
        return (int) (immediate >>> 16 * index) & 0xffff;
    }

    static Word decode(ByteBuffer code) {
        return new Word(
                Kind.values()[code.getInt()],
                code.getInt(),
                code.getInt(),
                code.getInt(),
                code.getInt(),
                code.getInt(),
                code.getLong());
    }

    void encode(ByteBuffer code) {
        code.putInt(kind.ordinal())
                .putInt(result)
                .putInt(a)
                .putInt(b)
                .putInt(c)
                .putInt(d)
                .putLong(immediate);
    }

    @Override
    public String toString() {
        String name = kind == Kind.COMPUTE
                ? Op.values()[field(0)].mnemonic() + "." + field(1)
                : kind.name().toLowerCase(Locale.ROOT);
        StringJoiner operands = new StringJoiner(", ");
        IntStream.of(result, a, b, c, d)
                .filter(register -> register != NONE)
                .forEach(register -> operands.add("r" + register));
        switch (kind) {
            case SET -> operands.add("0x" + Long.toHexString(immediate));
            case JUMP, UNLESS -> operands.add("@" + immediate);
            case PLACE, DESCRIPTOR, LOAD, STORE -> operands.add(field(0) + ":" + field(1));
            case MOVE, COMPUTE, END -> {}
        }
        return (name + " " + operands).strip();
    }
}
