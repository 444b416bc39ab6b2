package shale.backend.gcn.mir;

import java.util.Arrays;
import java.util.Locale;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Result;
import shale.backend.common.mir.Undefined;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/**
 * A GCN instruction on virtual registers. Its results are DST and CARRY, and its operands SRC0 and up, as {@link Format}
 * lays them out; a tied source is written like any other.
 *
 * <p>Four opcodes stand for more than themselves: see {@link GcnBuilder#fence}, {@link GcnBuilder#keepAlive},
 * {@link GcnBuilder#constantData} and the branches of {@link ControlFlow}, whose targets are their block's successors.
 */
public final class GcnInstruction extends Instruction {
    /** Fills the place of a source that the instruction does not have. */
    public static final Operand ABSENT = new Undefined(0);

    private static final int[] NO_FIELDS = {};

    /** The lanes that an instruction runs in. */
    public enum Lanes {
        ACTIVE,
        ALL,
        /** Those of the active lanes that are in {@link #mask}. */
        MASKED
    }

    private final Opcode opcode;
    private final int sourceCount;

    // What the opcode and the special registers imply. Later phases replace only values, so these stay true.
    private final int impliedReads;
    private final int impliedWrites;

    /** Whether a lane mask is among its sources or results, without which no register is fixed or preferred. */
    private final boolean usesMask;

    private Format format;

    /** Pairs of a field's ordinal and its value. */
    private int[] fields = NO_FIELDS;

    private int memory;
    private boolean changesMemory;
    private int tied = NO_OPERAND;
    private Lanes lanes = Lanes.ACTIVE;
    private int mask = NO_OPERAND;

    public GcnInstruction(Opcode opcode, Result[] results, Operand[] sources) {
        super(results, sources);
        this.opcode = opcode;
        format = opcode.format();
        sourceCount = Math.min(sources.length, opcode.sourceCount());
        int reads = Effects.reads(opcode);
        for (int i = 0; i < sourceCount; i++) {
            reads |= Effects.named(sources[i]);
        }
        impliedReads = reads;
        impliedWrites = Effects.writes(opcode) | (results.length == 0 ? 0 : Effects.named(results[0]));
        usesMask = Effects.usesMask(opcode);
        memory = Effects.memory(opcode);
        changesMemory = !opcode.has(Trait.LOAD);
        if (opcode.has(Trait.TIED)) {
            tied = opcode.sourceCount() - 1;
        } else if (results.length > 0 && returnsInData(opcode)) {
            tied = 1;
        }
    }

    /** Whether the opcode is an atomic that returns its result in the registers of its data. */
    static boolean returnsInData(Opcode opcode) {
        return opcode.has(Trait.ATOMIC) && (opcode.format() == Format.MUBUF || opcode.format() == Format.MIMG);
    }

    public Opcode opcode() {
        return opcode;
    }

    /** The opcode's own format, SDWA or DPP. */
    public Format format() {
        return format;
    }

    /** Asks for SDWA or DPP, whose fields start neutral. */
    public GcnInstruction format(Format newFormat) {
        format = newFormat;
        return this;
    }

    /** How many of the operands are encoded as sources. */
    public int sourceCount() {
        return sourceCount;
    }

    /** Sets a field that is not an operand. */
    public GcnInstruction set(Field field, int value) {
        fields = Arrays.copyOf(fields, fields.length + 2);
        fields[fields.length - 2] = field.ordinal();
        fields[fields.length - 1] = value;
        return this;
    }

    public GcnInstruction set(Field flag, boolean value) {
        return set(flag, value ? 1 : 0);
    }

    /** Takes over the fields of another instruction. */
    public GcnInstruction withFieldsOf(GcnInstruction other) {
        fields = other.fields.clone();
        return this;
    }

    /** The value that a field was last set to, or 0. */
    public int get(Field field) {
        for (int i = fields.length - 2; i >= 0; i -= 2) {
            if (fields[i] == field.ordinal()) {
                return fields[i + 1];
            }
        }
        return 0;
    }

    /** Gives an instruction of the hardware the fields that were set here. */
    public void copyFieldsTo(shale.isa.gcn.Instruction target) {
        for (int i = 0; i < fields.length; i += 2) {
            target.set(Field.at(fields[i]), fields[i + 1]);
        }
    }

    /** Gives the result's previous contents, for an instruction that writes only some of its bits or lanes. */
    public GcnInstruction keeping(Operand previous) {
        tied = operandCount();
        addOperand(previous);
        return this;
    }

    /** Says that a load's memory does not change while the shader runs, so that it can pass stores and barriers. */
    public GcnInstruction reorderable() {
        return accessing(0);
    }

    /** Says which of the {@link Resources} it accesses, where its format implies another: scratch through MUBUF. */
    public GcnInstruction accessing(int resources) {
        memory = resources;
        return this;
    }

    /** Keeps a volatile load, and keeps it in order with all other accesses of its class. */
    public GcnInstruction ordered() {
        changesMemory = true;
        return this;
    }

    /**
     * Runs it in all 64 lanes, and overwrites scc. Its vector result must be a {@link Registers#wholeWave} value.
     * Neighbours that do the same share one change of exec.
     */
    public GcnInstruction inWholeWave() {
        lanes = Lanes.ALL;
        return this;
    }

    /** Runs it in those active lanes that are in a mask, and overwrites scc. It keeps helper lanes from storing. */
    public GcnInstruction onlyIn(Operand laneMask) {
        lanes = Lanes.MASKED;
        mask = operandCount();
        addOperand(laneMask);
        return this;
    }

    public Lanes lanes() {
        return lanes;
    }

    /** The index of the operand that {@link #onlyIn} added. */
    public int mask() {
        return mask;
    }

    /** The {@link Resources} that are its memory. */
    public int memory() {
        return memory;
    }

    @Override
    public String name() {
        return opcode.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public int reads() {
        return impliedReads | memory;
    }

    @Override
    public int writes() {
        return impliedWrites | (changesMemory ? memory : 0) | (lanes == Lanes.ACTIVE ? 0 : Resources.SCC);
    }

    @Override
    public int issueCycles() {
        return Timing.issue(opcode);
    }

    @Override
    public int latency() {
        return Timing.latency(opcode);
    }

    @Override
    public boolean isTerminator() {
        return opcode.has(Trait.BRANCH) || opcode == Opcode.S_ENDPGM;
    }

    @Override
    public int tiedOperand() {
        return tied;
    }

    @Override
    public int preferredOperand() {
        return opcode == Opcode.V_MAD_F32 ? 2 : NO_OPERAND;
    }

    @Override
    public boolean isEarlyClobber() {
        // The multiplier writes the low half of its result before it has read all its sources.
        return opcode == Opcode.V_MAD_U64_U32 || opcode == Opcode.V_MAD_I64_I32;
    }

    @Override
    public int fixedOperand(int index) {
        boolean fixed =
                usesMask && index < sourceCount && opcode.sourceType(index) == OperandType.MASK && lacksVop3Form();
        return fixed ? Operands.VCC : Register.NONE;
    }

    @Override
    public int fixedResult(int index) {
        return isMaskResult(index) && lacksVop3Form() ? Operands.VCC : Register.NONE;
    }

    @Override
    public int preferredResult(int index) {
        return isMaskResult(index) ? Operands.VCC : Register.NONE;
    }

    private boolean isMaskResult(int index) {
        return usesMask && opcode.type(Field.at(index)) == OperandType.MASK;
    }

    private boolean lacksVop3Form() {
        return format != opcode.format() || isLiteral(0) || isLiteral(1);
    }

    private boolean isLiteral(int index) {
        return index < sourceCount
                && operand(index) instanceof Constant constant
                && Operands.constant(constant.value(), opcode.sourceType(index)) == Operands.LITERAL;
    }
}
