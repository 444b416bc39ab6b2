package shale.backend.gcn.finish;

import static shale.backend.gcn.mir.Registers.SCALAR;
import static shale.backend.gcn.mir.Registers.SCALAR_SLOTS;
import static shale.backend.gcn.mir.Registers.VECTOR;
import static shale.backend.gcn.mir.Registers.VECTOR_SLOTS;
import static shale.backend.gcn.mir.Registers.WHOLE_WAVE;

import java.util.List;
import shale.backend.common.allocate.Allowance;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Program;
import shale.backend.common.schedule.Scheduler;
import shale.backend.common.spill.Spiller;
import shale.backend.gcn.encode.Occupancy;
import shale.backend.gcn.lower.Frame;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Operands;

/** Decides how many registers scheduling, spilling and allocation may each use, for the most waves within reach. */
final class Budget {
    /** What packing SGPRs may lose to their alignment. */
    private static final int SCALAR_SLACK = 3;

    /** What scheduling leaves free, so that vectors find room without moving other values. */
    private static final int SCALAR_MARGIN = 8;

    private static final int VECTOR_MARGIN = 1;

    /** The waves that are given up for more loads in flight, and for vectors that would otherwise need copies. */
    private static final int WAVES_FOR_LOADS = 3;

    private static final int WAVES_FOR_VECTORS = 1;

    /** With fewer waves than this, each is worth more than either. */
    private static final int FEW_WAVES = 5;

    private final Program program;
    private final Occupancy occupancy;
    private final int maxSgprs;
    private final int maxVgprs;
    private Liveness liveness;

    Budget(Program program, Occupancy occupancy, int maxSgprs, int maxVgprs) {
        this.program = program;
        this.occupancy = occupancy;
        this.maxSgprs = Math.min(maxSgprs, occupancy.sgprsFor(occupancy.leastWaves()));
        this.maxVgprs = Math.min(maxVgprs, occupancy.vgprsFor(occupancy.leastWaves()));
        liveness = new Liveness(program);
    }

    Liveness liveness() {
        return liveness;
    }

    /** Lowers demand where it costs waves, and then spends registers on hiding latency. */
    void schedule() {
        Scheduler scheduler = new Scheduler(program, liveness);
        int[] best = limits(occupancy.waves(0, 0));
        scheduler.lowerDemand(VECTOR, best);
        scheduler.lowerDemand(SCALAR, best);
        int waves = waves();
        int[] limits = limits(waves);
        limits[SCALAR.index()] -= SCALAR_MARGIN;
        limits[VECTOR.index()] -= VECTOR_MARGIN;
        int[] loadLimits = limits.clone();
        loadLimits[VECTOR.index()] = limits(giveUp(waves, WAVES_FOR_LOADS))[VECTOR.index()] - VECTOR_MARGIN;
        scheduler.hideLatency(limits, loadLimits);
    }

    /** SGPRs spill into VGPRs, and VGPRs that spill need SGPRs for a descriptor. */
    void spill() {
        spillScalars(Frame.RESERVED_SGPRS);
        if (liveness.demand(VECTOR) > maxVgprs - otherVgprs()) {
            spillScalars(Frame.RESERVED_SGPRS_WITH_SPILLS);
            int limit = maxVgprs - otherVgprs() - Frame.RESERVED_VGPRS_WITH_SPILLS;
            liveness = Spiller.spill(program, liveness, VECTOR, VECTOR_SLOTS, limit);
        }
    }

    private void spillScalars(int reserved) {
        liveness = Spiller.spill(program, liveness, SCALAR, SCALAR_SLOTS, maxSgprs - reserved - SCALAR_SLACK);
    }

    boolean spillsToScratch() {
        return liveness.demand(VECTOR_SLOTS) > 0;
    }

    /**
     * The allowance of each file. A capacity covers the demand even where one instruction needs more than the budget.
     *
     * @param sgprs the SGPRs that arrive filled
     * @param vgprs the same for VGPRs
     */
    List<Allowance> allowances(int sgprs, int vgprs) {
        int[] goals = limits(waves());
        int[] tolerated = limits(giveUp(waves(), WAVES_FOR_VECTORS));
        int reservedSgprs = spillsToScratch() ? Frame.RESERVED_SGPRS_WITH_SPILLS : Frame.RESERVED_SGPRS;
        int scalars = Math.max(Math.max(sgprs, maxSgprs - reservedSgprs), liveness.demand(SCALAR) + SCALAR_SLACK);
        int vectors = Math.max(Math.max(vgprs, tolerated[VECTOR.index()]), liveness.demand(VECTOR));
        return List.of(
                new Allowance(goals[SCALAR.index()], tolerated[SCALAR.index()], scalars, Operands.VCC + 2),
                new Allowance(Math.max(goals[VECTOR.index()], liveness.demand(VECTOR)), vectors, vectors, vectors),
                exactly(liveness.demand(WHOLE_WAVE)),
                exactly(Frame.laneRegisters(liveness.demand(SCALAR_SLOTS)) * Chip.WAVE_SIZE),
                // Moving a slot is dear, so there is room for holes.
                exactly(2 * liveness.demand(VECTOR_SLOTS)));
    }

    private static int giveUp(int waves, int count) {
        return Math.min(waves, Math.max(FEW_WAVES, waves - count));
    }

    private static Allowance exactly(int units) {
        return new Allowance(units, units, units, units);
    }

    private int waves() {
        int sgprs = Math.min(liveness.demand(SCALAR), maxSgprs);
        return occupancy.waves(sgprs, Math.min(liveness.demand(VECTOR) + otherVgprs(), maxVgprs));
    }

    /** The SGPRs and VGPRs that the allocator's files may fill with this many waves. */
    private int[] limits(int waves) {
        return new int[] {
            Math.min(occupancy.sgprsFor(waves), maxSgprs - Frame.RESERVED_SGPRS - SCALAR_SLACK),
            Math.min(occupancy.vgprsFor(waves), maxVgprs) - otherVgprs()
        };
    }

    private int otherVgprs() {
        return liveness.demand(WHOLE_WAVE)
                + Frame.laneRegisters(liveness.demand(SCALAR_SLOTS))
                + (spillsToScratch() ? Frame.RESERVED_VGPRS_WITH_SPILLS : 0);
    }
}
