package shale.sim.gcn.check;

import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/** A run of registers, for asking whether instructions touch it. */
record Registers(int first, int count) {
    static final Registers EXEC = new Registers(Operands.EXEC, 2);
    static final Registers VCC = new Registers(Operands.VCC, 2);
    static final Registers M0 = new Registers(Operands.M0, 1);
    static final Registers FLAT_SCRATCH = new Registers(Operands.FLAT_SCRATCH, 2);

    /** The registers of an operand; none if it is absent or a constant. */
    static Registers of(Instruction instruction, Field operand) {
        int first = instruction.get(operand);
        return new Registers(
                first, Operands.isVector(first) || Operands.isScalarRegister(first) ? instruction.size(operand) : 0);
    }

    boolean isWrittenBy(Instruction instruction) {
        return overlaps(of(instruction, Field.DST))
                || overlaps(of(instruction, Field.CARRY))
                || (instruction.opcode().has(Trait.WRITES_EXEC) && overlaps(EXEC))
                || (instruction.opcode() == Opcode.V_SWAP_B32 && overlaps(of(instruction, Field.SRC0)));
    }

    boolean isReadBy(Instruction instruction) {
        for (int source = 0; source < Field.SOURCES; source++) {
            if (overlaps(of(instruction, Field.source(source)))) {
                return true;
            }
        }
        return (Trait.readsVcc(instruction.opcode()) && overlaps(VCC))
                || (instruction.format() == Format.SCRATCH && overlaps(FLAT_SCRATCH));
    }

    private boolean overlaps(Registers other) {
        return Math.max(first, other.first) < Math.min(first + count, other.first + other.count);
    }
}
