package shale.backend.gcn.encode;

import shale.backend.gcn.lower.Frame;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.StageSettings;

/** How many waves of one stage fit on a SIMD, and how many registers each may have for that. */
public final class Occupancy {
    private static final int SIMDS = 4;
    private static final int PHYSICAL_SGPRS = 800;
    private static final int SGPR_GRANULE = 16;
    private static final int VGPR_GRANULE = 4;
    private static final int LDS_GRANULE = 512;

    /** The LDS that holds one attribute of a triangle's three vertices. */
    private static final int ATTRIBUTE_BYTES = 48;

    /** The hardware takes vcc from the top of a wave's SGPRs, and flat_scratch from two pairs below. */
    private static final int VCC_SGPRS = 2;

    private static final int FLAT_SCRATCH_SGPRS = 6;

    private final int workgroupWaves;
    private final int ceiling;
    private final int hiddenSgprs;

    public Occupancy(Chip chip, StageSettings settings, int ldsBytes, boolean ownScratch) {
        workgroupWaves = settings instanceof StageSettings.Compute size
                ? divideUp(size.sizeX() * size.sizeY() * size.sizeZ(), Chip.WAVE_SIZE)
                : 1;
        int attributes = settings instanceof StageSettings.Fragment fragment
                ? fragment.attributes().size()
                : 0;
        int ldsPerWave = Frame.roundUp(ldsBytes + attributes * ATTRIBUTE_BYTES, LDS_GRANULE) / workgroupWaves;
        int slots = chip == Chip.GFX900 ? 10 : 8;
        ceiling = ldsPerWave == 0 ? slots : Math.min(slots, divideUp(Chip.LDS_LIMIT / SIMDS, ldsPerWave));
        hiddenSgprs = ownScratch && chip == Chip.GFX900 ? FLAT_SCRATCH_SGPRS : VCC_SGPRS;
    }

    /** The fewest waves that must fit, since all of a workgroup runs on one compute unit. */
    public int leastWaves() {
        return divideUp(workgroupWaves, SIMDS);
    }

    public int waves(int sgprs, int vgprs) {
        return Math.min(
                ceiling, Math.min(PHYSICAL_SGPRS / allocatedSgprs(sgprs), Chip.VGPR_LIMIT / allocatedVgprs(vgprs)));
    }

    /** The most SGPRs that this many waves can have each. */
    public int sgprsFor(int waves) {
        return Math.min(Chip.SGPR_LIMIT, PHYSICAL_SGPRS / waves / SGPR_GRANULE * SGPR_GRANULE - hiddenSgprs);
    }

    /** The most VGPRs that this many waves can have each. */
    public int vgprsFor(int waves) {
        return Chip.VGPR_LIMIT / waves / VGPR_GRANULE * VGPR_GRANULE;
    }

    int allocatedSgprs(int sgprs) {
        return Frame.roundUp(sgprs + hiddenSgprs, SGPR_GRANULE);
    }

    int allocatedVgprs(int vgprs) {
        return Frame.roundUp(Math.max(vgprs, 1), VGPR_GRANULE);
    }

    private static int divideUp(int value, int divisor) {
        return Frame.roundUp(value, divisor) / divisor;
    }
}
