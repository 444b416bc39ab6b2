package shale.backend.common.mir;

import java.util.Arrays;
import java.util.StringJoiner;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One machine instruction. A target extends this with its opcode and modifiers, and overrides the methods that
 * describe constraints and effects. It has at most 64 operands, unless it is a phi, and at most 64 results.
 */
@ConsumerType
public abstract class Instruction {
    /** Stands for the lack of an operand where its index is expected. */
    public static final int NO_OPERAND = -1;

    private static final int[] NONE = {};

    private Result[] results;
    private Operand[] operands;
    private long position;
    private long lastUses;
    private long unusedResults;

    /** The first unit of each result, then of each operand. */
    private int[] registers = NONE;

    /** For each operand, the offset and the size of the part of its value that is read; zeros for all of it. */
    private int[] parts = NONE;

    /** Takes ownership of the arrays and becomes the definition of the results. */
    protected Instruction(Result[] results, Operand[] operands) {
        this.results = results;
        this.operands = operands;
        for (Result result : results) {
            define(result);
        }
    }

    /** The mnemonic, for dumps. */
    public abstract String name();

    /** The resources that it reads. */
    public int reads() {
        return 0;
    }

    /** The resources that it writes. */
    public int writes() {
        return 0;
    }

    /** Cycles until the next instruction can issue. */
    public int issueCycles() {
        return 0;
    }

    /** Cycles from its issue until its results can be used, if the hardware makes progress meanwhile; otherwise 0. */
    public int latency() {
        return 0;
    }

    /** Whether it ends its block and chooses between the wave's successors, or ends the program. */
    public boolean isTerminator() {
        return false;
    }

    /** The operand that must be in the registers of the first result. It is copied there if it lives on. */
    public int tiedOperand() {
        return NO_OPERAND;
    }

    /** The operand whose registers the first result should reuse, for a shorter encoding. */
    public int preferredOperand() {
        return NO_OPERAND;
    }

    /** Whether results are written before all operands are read, so that they cannot share registers. */
    public boolean isEarlyClobber() {
        return false;
    }

    /** The special register, above those in general use, that an operand must be in. */
    public int fixedOperand(int index) {
        return Register.NONE;
    }

    /** The special register that a result must be in. Only the program's inputs may name general registers. */
    public int fixedResult(int index) {
        return Register.NONE;
    }

    /** The special register that a result should be in, for a shorter encoding. */
    public int preferredResult(int index) {
        return Register.NONE;
    }

    public final int resultCount() {
        return results.length;
    }

    public final Result result(int index) {
        return results[index];
    }

    /** The first result, which must be virtual. */
    public final Value value() {
        return (Value) results[0];
    }

    public final void setResult(int index, Result result) {
        results[index] = result;
        define(result);
    }

    public final int operandCount() {
        return operands.length;
    }

    public final Operand operand(int index) {
        return operands[index];
    }

    public final void setOperand(int index, Operand operand) {
        operands[index] = operand;
    }

    /** Makes an operand, a value so far, read the same number of units at an offset in a wider value. */
    public final void narrow(int index, Value whole, int offset) {
        parts = parts.length == 0 ? new int[2 * operands.length] : parts;
        parts[2 * index] = offset;
        parts[2 * index + 1] = ((Value) operands[index]).size();
        operands[index] = whole;
    }

    public final boolean isNarrowed(int index) {
        return parts.length > 0 && parts[2 * index + 1] > 0;
    }

    /** The first unit of its value that an operand reads. */
    public final int operandOffset(int index) {
        return parts.length > 0 ? parts[2 * index] : 0;
    }

    /** How many bits an operand reads. */
    public final int operandBits(int index) {
        return isNarrowed(index)
                ? parts[2 * index + 1] * ((Value) operands[index]).file().unitBits()
                : operands[index].bits();
    }

    /** The registers that an operand reads, if its value starts at the given one. */
    public final Register operandAt(int index, int register) {
        Value value = (Value) operands[index];
        return isNarrowed(index)
                ? new Register(value.file(), register + parts[2 * index], parts[2 * index + 1])
                : new Register(value.file(), register, value.size());
    }

    protected final void addOperand(Operand operand) {
        operands = Arrays.copyOf(operands, operands.length + 1, Operand[].class);
        operands[operands.length - 1] = operand;
    }

    protected final void addResult(Result result) {
        results = Arrays.copyOf(results, results.length + 1, Result[].class);
        setResult(results.length - 1, result);
    }

    /** Where in the source it comes from, packed as the source IR packs it. */
    public final long position() {
        return position;
    }

    public final void setPosition(long position) {
        this.position = position;
    }

    /** Whether the operand's value is dead afterwards. Of equal operands, only the first says so. */
    public final boolean isLastUse(int operand) {
        return (lastUses >>> operand & 1) != 0;
    }

    public final boolean isUnused(int result) {
        return (unusedResults >>> result & 1) != 0;
    }

    /** How many more units of a file are live after it than before. */
    public final int growth(RegisterFile file) {
        int units = 0;
        for (long rest = lastUses; rest != 0; rest &= rest - 1) {
            units -= operands[Long.numberOfTrailingZeros(rest)] instanceof Value value ? value.unitsIn(file) : 0;
        }
        for (int i = 0; i < results.length; i++) {
            units += !isUnused(i) && results[i] instanceof Value value ? value.unitsIn(file) : 0;
        }
        return units;
    }

    /** Records what liveness analysis found, as one bit for each operand and each result. */
    public final void setLiveness(long lastUses, long unusedResults) {
        this.lastUses = lastUses;
        this.unusedResults = unusedResults;
    }

    /** Records the allocation: the first unit of each result, then of each operand. */
    public final void setRegisters(int[] registers) {
        this.registers = registers;
    }

    /** After allocation, where a result is. */
    public final Register allocatedResult(int index) {
        Result result = results[index];
        return result instanceof Register register
                ? register
                : new Register(result.file(), registers[index], result.size());
    }

    /** After allocation, an operand with its value replaced by the registers that hold it here. */
    public final Operand allocatedOperand(int index) {
        return operands[index] instanceof Value ? operandAt(index, registers[results.length + index]) : operands[index];
    }

    private void define(Result result) {
        if (result instanceof Value value) {
            value.definedBy(this);
        }
    }

    @Override
    public final String toString() {
        StringJoiner left = new StringJoiner(", ", "", " = ").setEmptyValue("");
        for (int i = 0; i < results.length; i++) {
            left.add(describe(results[i], i));
        }
        StringJoiner right = new StringJoiner(", ", " ", "").setEmptyValue("");
        for (int i = 0; i < operands.length; i++) {
            right.add(describe(operands[i], results.length + i) + (isNarrowed(i) ? "[" + operandOffset(i) + "]" : ""));
        }
        return left + name() + right;
    }

    private String describe(Operand operand, int slot) {
        return operand instanceof Value && slot < registers.length
                ? operand + "@" + registers[slot]
                : operand.toString();
    }
}
