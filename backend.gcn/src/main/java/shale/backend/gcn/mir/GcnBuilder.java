package shale.backend.gcn.mir;

import java.util.Arrays;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.ProgramBuilder;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Result;
import shale.backend.common.mir.Value;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Trait;

/**
 * Adds GCN instructions to a program. The inherited {@code copy}, {@code collect} and {@code split} take constants of
 * any value and move from SGPRs to VGPRs; the other way needs v_readfirstlane.
 */
public final class GcnBuilder extends ProgramBuilder {
    private static final Result[] NO_RESULTS = {};

    public GcnBuilder() {
        super(Registers.MACHINE);
    }

    /**
     * Adds an instruction with new values for the results that its opcode has. A buffer or image atomic's result is as
     * wide as its data. An image load's size is not implied, so it needs {@link #emitInto}.
     */
    public GcnInstruction emit(Opcode opcode, Operand... sources) {
        OperandType type = opcode.type(Field.DST);
        if (type == OperandType.NONE) {
            return emitEffect(opcode, sources);
        }
        boolean scalar = opcode.format().isScalarAlu()
                || opcode.format() == Format.SMEM
                || opcode.has(Trait.SCALAR_RESULT)
                || type == OperandType.MASK;
        int size = GcnInstruction.returnsInData(opcode) ? sources[1].bits() / Integer.SIZE : type.registers();
        RegisterClass registerClass = scalar ? Registers.sgpr(size) : Registers.vgpr(size);
        return emitInto(newValue(registerClass), opcode, sources);
    }

    /** Adds an instruction and returns its first result. */
    public Value value(Opcode opcode, Operand... sources) {
        return emit(opcode, sources).value();
    }

    /** Adds an instruction that writes a new value or a special register. A carry gets a value of its own. */
    public GcnInstruction emitInto(Result result, Opcode opcode, Operand... sources) {
        Result[] results = opcode.type(Field.CARRY) == OperandType.NONE
                ? new Result[] {result}
                : new Result[] {result, newValue(Registers.LANE_MASK)};
        GcnInstruction instruction = add(new GcnInstruction(opcode, results, own(sources)));
        return opcode.has(Trait.ATOMIC) && opcode.format() != Format.DS ? instruction.set(Field.GLC, 1) : instruction;
    }

    /** Adds an instruction without results, such as an atomic whose old value is not wanted. */
    public GcnInstruction emitEffect(Opcode opcode, Operand... sources) {
        return add(new GcnInstruction(opcode, NO_RESULTS, own(sources)));
    }

    /** Waits until the wave's earlier accesses to these {@link Resources} are complete, and lets none move past. */
    public void fence(int memory) {
        emitEffect(Opcode.S_WAITCNT).accessing(memory);
    }

    /**
     * Keeps a value in its registers up to here, at no cost in code. After a waterfall loop, it stops the lanes that
     * are done from overwriting coordinates that the rest of their quad still reads.
     */
    public void keepAlive(Value value) {
        emitEffect(Opcode.S_NOP, value);
    }

    /** The 64-bit address of the constant data that follows the instructions. It overwrites scc. */
    public Value constantData() {
        return value(Opcode.S_GETPC_B64);
    }

    /** Later phases store other kinds of operand, which a caller's array of a narrower type would refuse. */
    private static Operand[] own(Operand[] sources) {
        return Arrays.copyOf(sources, sources.length, Operand[].class);
    }
}
