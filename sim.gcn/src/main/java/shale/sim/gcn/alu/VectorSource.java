package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Reads one source of a vector instruction for all lanes, and applies its modifiers. */
final class VectorSource {
    private final int operand;
    private final OperandType type;
    private final ScalarSource scalar;
    private final Part part;
    private final boolean signExtends;
    private final long cleared;
    private final long flipped;

    /** A source; {@code high} chooses the half of a packed result that it feeds. */
    VectorSource(Instruction instruction, int index, boolean high) {
        operand = instruction.source(index);
        type = type(instruction.opcode(), instruction, index);
        scalar = ScalarSource.of(instruction, index);
        part = part(instruction, index, high);
        signExtends = instruction.has(Field.SIGN_EXTEND, index);
        long sign = Precision.of(type).signBit();
        cleared = instruction.has(isMixed(instruction.opcode()) ? Field.NEG_HIGH : Field.ABS, index) ? sign : 0;
        flipped = instruction.has(high ? Field.NEG_HIGH : Field.NEG, index) ? sign : 0;
    }

    /** The type of a source, which for v_mad_mix is the instruction's choice. */
    static OperandType type(Opcode opcode, Instruction instruction, int index) {
        return isMixed(opcode) && instruction.has(Field.OP_SEL_HIGH, index)
                ? OperandType.F16
                : opcode.sourceType(index);
    }

    private static boolean isMixed(Opcode opcode) {
        return opcode.format() == Format.VOP3P && opcode.sourceType(0) == OperandType.F32;
    }

    private static Part part(Instruction instruction, int index, boolean high) {
        if (instruction.format() == Format.SDWA && index < 2) {
            return Part.selected(instruction.get(index == 0 ? Field.SRC0_SELECT : Field.SRC1_SELECT));
        }
        boolean highHalf = instruction.has(high ? Field.OP_SEL_HIGH : Field.OP_SEL, index);
        return highHalf && type(instruction.opcode(), instruction, index).is16Bit() ? Part.half(true) : Part.WHOLE;
    }

    void read(Wave wave, Column column) {
        long[] values = column.values;
        if (type == OperandType.MASK) {
            long mask = scalar.value(wave);
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                values[lane] = mask >>> lane & 1;
            }
            column.undefined = scalar.undefined(wave);
        } else if (Operands.isVector(operand)) {
            readRegisters(wave.vectors(), values);
            column.undefined = wave.vectors().undefined(operand, type.registers());
        } else {
            column.fill(modified(scalar.value(wave)), scalar.undefined(wave) == 0 ? 0 : Lanes.ALL);
        }
    }

    private void readRegisters(VectorFile vectors, long[] values) {
        int[] low = vectors.lanes(operand);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            values[lane] = low[lane] & 0xffffffffL;
        }
        if (type.registers() == 2) {
            int[] high = vectors.lanes(operand + 1);
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                values[lane] |= (long) high[lane] << Integer.SIZE;
            }
        }
        if (!part.isWhole() || (cleared | flipped) != 0) {
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                values[lane] = modified(values[lane]);
            }
        }
    }

    private long modified(long bits) {
        long value = bits;
        if (!part.isWhole()) {
            long shifted = bits >>> part.shift();
            value = signExtends
                    ? Bits.signed(shifted, part.width()) & 0xffffffffL
                    : Bits.unsigned(shifted, part.width());
        }
        return (value & ~cleared) ^ flipped;
    }
}
