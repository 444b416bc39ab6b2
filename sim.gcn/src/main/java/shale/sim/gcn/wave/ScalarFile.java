package shale.sim.gcn.wave;

import java.util.Arrays;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;

/** The scalar registers, with the constants and flags that share their numbering. Each bit can be undefined. */
public final class ScalarFile {
    private static final long WORD = 0xffffffffL;

    private final int[] values = new int[Operands.FIRST_VGPR];
    private final int[] undefined = new int[Operands.FIRST_VGPR];

    ScalarFile() {
        Arrays.fill(values, 0, Operands.ZERO, VectorFile.JUNK);
        for (int operand = Operands.ZERO; operand < values.length; operand++) {
            values[operand] = Operands.isInline(operand) ? (int) Operands.inlineValue(operand, OperandType.B32) : 0;
        }
    }

    void reset() {
        Arrays.fill(undefined, 0, Operands.ZERO, -1);
        undefined[Operands.SCC] = 1;
    }

    /** One register, zero-extended, or a pair. */
    public long get(int register, int size) {
        if (register == Operands.VCCZ || register == Operands.EXECZ) {
            return get(tested(register), 2) == 0 ? 1 : 0;
        }
        return read(values, register, size);
    }

    /** The undefined bits of {@link #get}. */
    public long undefined(int register, int size) {
        if (register == Operands.VCCZ || register == Operands.EXECZ) {
            return isZeroUndefined(get(tested(register), 2), undefined(tested(register), 2)) ? 1 : 0;
        }
        return read(undefined, register, size);
    }

    /** Whether the undefined bits of a value leave it open whether it is zero. */
    public static boolean isZeroUndefined(long value, long undefinedBits) {
        return undefinedBits != 0 && (value & ~undefinedBits) == 0;
    }

    /** As {@link #get}, for a value that decides {@code what} and so must be defined. */
    public long require(int register, int size, String what) {
        if (undefined(register, size) != 0) {
            throw Fault.undefined(what);
        }
        return get(register, size);
    }

    /** The words of a descriptor, which must be defined. */
    public int[] descriptor(int register, int size) {
        for (int word = 0; word < size; word++) {
            require(register + word, 1, "the descriptor");
        }
        return Arrays.copyOfRange(values, register, register + size);
    }

    public void set(int register, int size, long value, long undefinedBits) {
        values[register] = (int) value;
        undefined[register] = (int) undefinedBits;
        if (size == 2) {
            values[register + 1] = (int) (value >>> Integer.SIZE);
            undefined[register + 1] = (int) (undefinedBits >>> Integer.SIZE);
        }
    }

    public void setCondition(boolean value, boolean isUndefined) {
        set(Operands.SCC, 1, value ? 1 : 0, isUndefined ? 1 : 0);
    }

    private static int tested(int flag) {
        return flag == Operands.VCCZ ? Operands.VCC : Operands.EXEC;
    }

    private static long read(int[] words, int register, int size) {
        long low = words[register] & WORD;
        return size == 2 && register < Operands.ZERO ? low | (long) words[register + 1] << Integer.SIZE : low;
    }
}
