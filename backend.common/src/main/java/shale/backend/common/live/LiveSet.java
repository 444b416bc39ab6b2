package shale.backend.common.live;

import java.util.Arrays;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Value;

/** A set of values that knows how many units of each file they fill. Clearing it takes constant time. */
public final class LiveSet {
    /** For each value, the generation in which it was added. Members have the present one, which is never 0. */
    private final int[] generations;

    private final int[] pressure;
    private final int[] peaks;
    private int generation = 1;

    /** Makes room for the values that the program has now. */
    public LiveSet(Program program) {
        generations = new int[program.valueCount()];
        pressure = new int[program.machine().files().size()];
        peaks = new int[pressure.length];
    }

    public boolean contains(Value value) {
        return generations[value.id()] == generation;
    }

    /** Returns whether the value was absent. */
    public boolean add(Value value) {
        if (contains(value)) {
            return false;
        }
        generations[value.id()] = generation;
        int file = value.fileIndex();
        pressure[file] += value.size();
        peaks[file] = Math.max(peaks[file], pressure[file]);
        return true;
    }

    /** Returns whether the value was present. */
    public boolean remove(Value value) {
        if (!contains(value)) {
            return false;
        }
        generations[value.id()] = 0;
        pressure[value.fileIndex()] -= value.size();
        return true;
    }

    public void clear() {
        generation++;
        Arrays.fill(pressure, 0);
        Arrays.fill(peaks, 0);
    }

    /** The units that the members fill in the file with this index. */
    public int pressure(int file) {
        return pressure[file];
    }

    /** The highest {@link #pressure} since the set was cleared. */
    int peak(int file) {
        return peaks[file];
    }
}
