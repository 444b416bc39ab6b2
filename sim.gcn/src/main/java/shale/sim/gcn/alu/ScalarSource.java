package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.sim.gcn.wave.Wave;

/** A source that is the same in all lanes: scalar registers, or a constant if there is no register. */
record ScalarSource(int register, int size, long constant) {
    static ScalarSource of(long constant) {
        return new ScalarSource(Operands.NONE, 0, constant);
    }

    /** A source of an instruction, zero-extended if it has 32 bits; zero if it is absent. */
    static ScalarSource of(Instruction instruction, int source) {
        int operand = instruction.source(source);
        OperandType type = instruction.opcode().sourceType(source);
        if (operand == Operands.LITERAL) {
            long literal = Integer.toUnsignedLong(instruction.get(Field.LITERAL));
            boolean signed =
                    type == OperandType.B64 && instruction.opcode().name().endsWith("_I64");
            return of(type == OperandType.F64 ? literal << Integer.SIZE : signed ? (int) literal : literal);
        }
        if (Operands.isInline(operand)) {
            long value = Operands.inlineValue(operand, type);
            return of(type.registers() == 2 ? value : value & 0xffffffffL);
        }
        return new ScalarSource(operand, type.registers(), 0);
    }

    long value(Wave wave) {
        return register == Operands.NONE ? constant : wave.scalars().get(register, size);
    }

    long undefined(Wave wave) {
        return register == Operands.NONE ? 0 : wave.scalars().undefined(register, size);
    }
}
