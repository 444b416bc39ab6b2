package shale.sim.core.interpreter;

import java.util.List;
import java.util.stream.IntStream;
import shale.ir.api.BuiltIn;
import shale.sim.core.Executable;

/** One workgroup of a dispatch. Its invocations fill waves in the order of their local index. */
final class Workgroup {
    private final int[] size;
    private final int[] id;
    private final int[] groupCounts;
    private final int invocations;
    private final int waveCount;

    Workgroup(int[] size, int[] id, int[] groupCounts) {
        this.size = size;
        this.id = id;
        this.groupCounts = groupCounts;
        invocations = size[0] * size[1] * size[2];
        waveCount = (invocations + Executable.LANES - 1) / Executable.LANES;
    }

    List<Lanes> waves() {
        return IntStream.range(0, waveCount).<Lanes>mapToObj(Subgroup::new).toList();
    }

    private final class Subgroup implements Lanes {
        private final int index;

        Subgroup(int index) {
            this.index = index;
        }

        @Override
        public int count() {
            return Math.min(invocations - index * Executable.LANES, Executable.LANES);
        }

        @Override
        public long builtIn(BuiltIn input, int component, int lane) {
            return switch (input) {
                case LOCAL_INVOCATION_ID -> localId(index * Executable.LANES + lane, component);
                case WORKGROUP_ID -> id[component];
                case WORKGROUP_COUNT -> groupCounts[component];
                case SUBGROUP_ID -> index;
                case SUBGROUP_COUNT -> waveCount;
                default -> throw Lanes.lacks(input);
            };
        }

        private int localId(int localIndex, int axis) {
            int rest = localIndex;
            for (int lower = 0; lower < axis; lower++) {
                rest /= size[lower];
            }
            return rest % size[axis];
        }
    }
}
