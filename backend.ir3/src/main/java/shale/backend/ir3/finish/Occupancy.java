package shale.backend.ir3.finish;

import shale.ir.api.Shader;
import shale.isa.ir3.Registers;
import shale.isa.ir3.abi.Chip;

/** How many waves fit on a core, and how many registers each may have for that. Waves come in pairs. */
final class Occupancy {
    /** The half registers in a vector of four full ones. */
    static final int VECTOR_UNITS = 8;

    private static final int MAX_PAIRS = 8;
    private static final int SHARED_GRANULE = 1024;

    private final Chip chip;
    private final int workgroupPairs;
    private final int ceiling;

    Occupancy(Chip chip, Shader shader) {
        this.chip = chip;
        workgroupPairs = (Chip.waves(shader) + 1) / 2;
        int granules = (shader.sharedBytes() + SHARED_GRANULE - 1) / SHARED_GRANULE;
        ceiling = granules == 0
                ? MAX_PAIRS
                : Math.min(MAX_PAIRS, Chip.SHARED_BYTES / SHARED_GRANULE / granules * workgroupPairs);
    }

    static int vectors(int units) {
        return Math.max(1, (units + VECTOR_UNITS - 1) / VECTOR_UNITS);
    }

    /** The pairs of waves of a workgroup, which must all be present at a barrier. */
    int workgroupPairs() {
        return workgroupPairs;
    }

    int pairs(int units) {
        return Math.max(1, Math.min(ceiling, chip.registerVectors() / vectors(units)));
    }

    /** The most half registers that this many pairs can have each. */
    int unitsFor(int pairs) {
        return Math.min(2 * Registers.PER_LANE, chip.registerVectors() / pairs * VECTOR_UNITS);
    }
}
