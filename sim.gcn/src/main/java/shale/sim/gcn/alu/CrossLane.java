package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Modifiers;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;

/** The movement of a DPP instruction's first source between lanes. */
final class CrossLane {
    private static final int ROW = 16;
    private static final int OUTSIDE = -1;

    private final int[] from = new int[Lanes.COUNT];
    private final long[] moved = new long[Lanes.COUNT];
    private final long enabled;
    private final boolean readsZero;

    CrossLane(Instruction instruction) {
        long lanes = 0;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            from[lane] = sourceLane(instruction.get(Field.DPP_CONTROL), lane);
            if (instruction.has(Field.ROW_MASK, lane / ROW) && instruction.has(Field.BANK_MASK, lane % ROW / 4)) {
                lanes |= 1L << lane;
            }
        }
        enabled = lanes;
        readsZero = instruction.has(Field.BOUND_CONTROL);
    }

    private static int sourceLane(int control, int lane) {
        if (control < Modifiers.ROW_SHIFT_LEFT) {
            return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
        }
        int row = lane & -ROW;
        int distance = control % ROW;
        return switch (control < Modifiers.WAVE_SHIFT_LEFT && distance > 0 ? control - distance : control) {
            case Modifiers.ROW_SHIFT_LEFT -> lane + distance < row + ROW ? lane + distance : OUTSIDE;
            case Modifiers.ROW_SHIFT_RIGHT -> lane - distance >= row ? lane - distance : OUTSIDE;
            case Modifiers.ROW_ROTATE_RIGHT -> row | ((lane - distance) & (ROW - 1));
            case Modifiers.WAVE_SHIFT_LEFT -> lane + 1 < Lanes.COUNT ? lane + 1 : OUTSIDE;
            case Modifiers.WAVE_ROTATE_LEFT -> (lane + 1) % Lanes.COUNT;
            case Modifiers.WAVE_SHIFT_RIGHT -> lane > 0 ? lane - 1 : OUTSIDE;
            case Modifiers.WAVE_ROTATE_RIGHT -> Math.floorMod(lane - 1, Lanes.COUNT);
            case Modifiers.ROW_MIRROR -> lane ^ (ROW - 1);
            case Modifiers.ROW_HALF_MIRROR -> lane ^ (ROW / 2 - 1);
            case Modifiers.ROW_BROADCAST_15 -> row > 0 ? row - 1 : OUTSIDE;
            case Modifiers.ROW_BROADCAST_31 -> lane > 31 ? 31 : OUTSIDE;
            default -> throw new Fault("the DPP control is reserved");
        };
    }

    /** Moves a column's values, and returns the lanes that the instruction writes. */
    long apply(Column column, long exec) {
        long missing = 0;
        long undefined = 0;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            if (from[lane] != OUTSIDE && Lanes.contains(exec, from[lane])) {
                moved[lane] = column.values[from[lane]];
                undefined |= (column.undefined >>> from[lane] & 1) << lane;
            } else {
                moved[lane] = 0;
                missing |= 1L << lane;
            }
        }
        System.arraycopy(moved, 0, column.values, 0, Lanes.COUNT);
        column.undefined = undefined;
        return exec & enabled & (readsZero ? Lanes.ALL : ~missing);
    }
}
