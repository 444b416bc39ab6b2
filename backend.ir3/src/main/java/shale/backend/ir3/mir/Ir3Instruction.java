package shale.backend.ir3.mir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Result;
import shale.backend.common.mir.Undefined;
import shale.isa.ir3.Field;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Source;

/**
 * An instruction whose word is complete but for its registers. The operands of arithmetic go in the slots of its
 * format, in order; any other operand names its field.
 */
public final class Ir3Instruction extends Instruction {
    /** Holds the place of a source that is already in the word. */
    private static final Operand ENCODED = new Undefined(0);

    private static final Field[] NO_FIELDS = {};

    private final Ir3Op op;
    private final int latency;
    private long word;
    private @Nullable Field[] fields = NO_FIELDS;
    private int reads;
    private int writes;
    private int tied = NO_OPERAND;
    private boolean terminator;

    public Ir3Instruction(Ir3Op op, Result... results) {
        super(results, new Operand[op.format().sources().size()]);
        this.op = op;
        latency = Timing.isPipelined(op) ? 0 : Timing.isShort(op) ? Timing.SHORT_LATENCY : Timing.MEMORY_LATENCY;
        word = op.bits();
        writes = results.length == 0 ? 0 : Resources.named(results[0]);
    }

    public Ir3Op op() {
        return op;
    }

    public long word() {
        return word;
    }

    public Ir3Instruction set(Field field, int value) {
        word = field.set(word, value);
        return this;
    }

    public Ir3Instruction set(Field field, boolean value) {
        return set(field, value ? 1 : 0);
    }

    public Ir3Instruction set(Field field, Enum<?> choice) {
        return set(field, choice.ordinal());
    }

    /** Fills a slot with a register. */
    public Ir3Instruction source(int slot, Result register) {
        setOperand(slot, register);
        reads |= Resources.named(register);
        return this;
    }

    /** Fills a slot with a constant or an immediate. */
    public Ir3Instruction source(int slot, Source source) {
        setOperand(slot, ENCODED);
        word = op.format().sources().get(slot).set(word, source);
        return this;
    }

    /** Adds registers whose number goes in a field, or nowhere if the instruction implies them. */
    public Ir3Instruction operand(@Nullable Field field, Result registers) {
        addOperand(registers);
        fields = Arrays.copyOf(fields, operandCount());
        fields[operandCount() - 1] = field;
        reads |= Resources.named(registers);
        return this;
    }

    /** Adds the registers that the result overwrites. */
    public Ir3Instruction overwriting(Result registers) {
        tied = operandCount();
        return operand(null, registers);
    }

    public @Nullable Field field(int operand) {
        return fields[operand];
    }

    public Ir3Instruction reading(int resources) {
        reads |= resources;
        return this;
    }

    public Ir3Instruction writing(int resources) {
        writes |= resources;
        return this;
    }

    /** Makes it the end of its block. A branch that is not this leaves the program for good. */
    public Ir3Instruction terminating() {
        terminator = true;
        return this;
    }

    @Override
    public String name() {
        return op.mnemonic();
    }

    @Override
    public int reads() {
        return reads;
    }

    @Override
    public int writes() {
        return writes;
    }

    @Override
    public int issueCycles() {
        return latency == 0 ? 1 : 0;
    }

    @Override
    public int latency() {
        return latency;
    }

    @Override
    public boolean isTerminator() {
        return terminator;
    }

    @Override
    public int tiedOperand() {
        return tied;
    }

    /** These opcodes stand for several instructions that read the same sources. */
    @Override
    public boolean isEarlyClobber() {
        return op == Ir3Op.DSXPP_1 || op == Ir3Op.DSYPP_1 || op == Ir3Op.SAMGP0;
    }
}
