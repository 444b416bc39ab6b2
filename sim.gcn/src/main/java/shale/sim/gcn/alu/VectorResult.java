package shale.sim.gcn.alu;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Trait;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Wave;

/** Writes the result of a vector instruction to its VGPRs, or to a part of one. */
final class VectorResult {
    private final int register;
    private final int size;
    private final int valueMask;
    private final Part part;
    private final int unused;

    VectorResult(Instruction instruction, Chip chip) {
        Opcode opcode = instruction.opcode();
        OperandType type = opcode.type(Field.DST);
        register = instruction.get(Field.DST);
        size = type.registers();
        valueMask = type == OperandType.B16 || type == OperandType.F16 ? 0xffff : -1;
        if (instruction.format() == Format.SDWA) {
            part = Part.selected(instruction.get(Field.DST_SELECT));
            unused = instruction.get(Field.DST_UNUSED);
        } else {
            boolean high = opcode == Opcode.V_MAD_MIXHI_F16 || instruction.has(Field.OP_SEL, 3);
            part = chip == Chip.GFX900 && opcode.has(Trait.KEEPS_HALF) ? Part.half(high) : Part.WHOLE;
            unused = Modifiers.UNUSED_PRESERVE;
        }
    }

    void write(Wave wave, Column column, long lanes) {
        int[] low = wave.vectors().lanes(register);
        long[] values = column.values;
        if (part.isWhole() && lanes == Lanes.ALL) {
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                low[lane] = (int) values[lane] & valueMask;
            }
        } else {
            for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                low[lane] = placed((int) values[lane] & valueMask, low[lane]);
            }
        }
        if (size == 2) {
            int[] high = wave.vectors().lanes(register + 1);
            for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                high[lane] = (int) (values[lane] >>> Integer.SIZE);
            }
        }
        // A register that is partly defined counts as defined.
        boolean keepsRest = !part.isWhole() && unused == Modifiers.UNUSED_PRESERVE;
        wave.vectors()
                .written(
                        register,
                        size,
                        lanes,
                        column.undefined & (keepsRest ? wave.vectors().undefined(register, 1) : Lanes.ALL));
    }

    private int placed(int value, int before) {
        if (part.isWhole()) {
            return value;
        }
        int field = value << part.shift() & part.mask();
        return switch (unused) {
            case Modifiers.UNUSED_ZERO -> field;
            case Modifiers.UNUSED_SIGN -> (int) Bits.signed(field, part.shift() + part.width());
            default -> field | (before & ~part.mask());
        };
    }
}
