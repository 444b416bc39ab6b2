package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Modifiers;

/** How reductions, scans and derivatives pass values between lanes. DPP sees a wave as four rows of 16. */
public final class LaneMoves {
    public static final int ALL_ROWS = 0xf;

    /** The offset of a ds_swizzle that exchanges neighbouring rows, which no DPP control does. */
    public static final int SWAP_ROWS = 0x401f;

    private static final int ROW = 16;
    private static final Step TO_ODD_ROWS = new Step(Modifiers.ROW_BROADCAST_15, 0xa);
    private static final Step TO_UPPER_ROWS = new Step(Modifiers.ROW_BROADCAST_31, 0xc);

    /**
     * Each lane of some rows combines its value with another lane's, if it has another.
     *
     * @param control a DPP control, or {@link #SWAP_ROWS}
     */
    public record Step(int control, int rows) {}

    private LaneMoves() {}

    /** The control by which each lane of a quad reads the lane {@code (own & kept) ^ flipped}. */
    public static int inQuad(int kept, int flipped) {
        return Modifiers.quadPermute(flipped, (1 & kept) ^ flipped, (2 & kept) ^ flipped, (3 & kept) ^ flipped);
    }

    /** The control for the near or far end of a difference along x (axis 0) or y: in the lane's own line, or the first. */
    public static int derivative(int axis, boolean fine, boolean far) {
        return inQuad(fine ? 3 - (1 << axis) : 0, far ? 1 << axis : 0);
    }

    /** Whether the result of a reduction or scan is that of the last lane alone. */
    public static boolean endsInLastLane(Intrinsic intrinsic) {
        return intrinsic.is(IntrinsicOp.REDUCE) && cluster(intrinsic) >= Chip.WAVE_SIZE;
    }

    private static int cluster(Intrinsic reduction) {
        int cluster = reduction.get(Attribute.CLUSTER);
        return cluster == 0 ? Chip.WAVE_SIZE : cluster;
    }

    /** The steps of a reduction or an inclusive scan in all 64 lanes. An exclusive scan shifts the wave by one first. */
    public static List<Step> steps(Intrinsic intrinsic) {
        List<Step> steps = new ArrayList<>();
        boolean reduces = intrinsic.is(IntrinsicOp.REDUCE);
        int lanes = reduces ? cluster(intrinsic) : Chip.WAVE_SIZE;
        int[] exchanges = {inQuad(3, 1), inQuad(3, 2), Modifiers.ROW_HALF_MIRROR, Modifiers.ROW_MIRROR};
        for (int i = 0; i < exchanges.length && 1 << i < lanes; i++) {
            steps.add(new Step(reduces ? exchanges[i] : Modifiers.ROW_SHIFT_RIGHT + (1 << i), ALL_ROWS));
        }
        if (lanes == 2 * ROW) {
            steps.add(new Step(SWAP_ROWS, ALL_ROWS));
        } else if (lanes > ROW) {
            Collections.addAll(steps, TO_ODD_ROWS, TO_UPPER_ROWS);
        }
        return steps;
    }

    /** What inactive lanes hold, so that they change nothing. */
    public static long identity(Intrinsic intrinsic, int size) {
        Op op = intrinsic.get(Attribute.OPERATION, Op.class);
        return switch (op) {
            case IADD, IOR, IXOR, UMAX, FADD -> 0;
            case IMUL -> 1;
            case IAND, UMIN -> Bits.mask(size);
            case IMIN -> Bits.signBit(size) - 1;
            case IMAX -> Bits.signBit(size);
            case FMUL -> Floats.bits(1, size);
            case FMIN -> Floats.bits(Double.POSITIVE_INFINITY, size);
            case FMAX -> Floats.bits(Double.NEGATIVE_INFINITY, size);
            default -> throw intrinsic.error("lanes cannot be combined by " + op.mnemonic());
        };
    }
}
