package shale.backend.common.live;

import java.util.Arrays;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Value;

/** A set of values that knows how many units of each file they fill. Clearing it takes constant time. */
public final class LiveSet {
    private final Value[] members;
    private final int[] places;
    private final int[] pressure;
    private int size;

    /** Makes room for the values that the program has now. */
    public LiveSet(Program program) {
        members = new Value[program.valueCount()];
        places = new int[program.valueCount()];
        pressure = new int[program.machine().files().size()];
    }

    public boolean contains(Value value) {
        int place = places[value.id()];
        return place < size && members[place].id() == value.id();
    }

    /** Returns whether the value was absent. */
    public boolean add(Value value) {
        if (contains(value)) {
            return false;
        }
        places[value.id()] = size;
        members[size++] = value;
        pressure[value.file().index()] += value.size();
        return true;
    }

    /** Returns whether the value was present. The last member takes its place. */
    public boolean remove(Value value) {
        if (!contains(value)) {
            return false;
        }
        Value last = members[--size];
        members[places[value.id()]] = last;
        places[last.id()] = places[value.id()];
        pressure[value.file().index()] -= value.size();
        return true;
    }

    public void clear() {
        size = 0;
        Arrays.fill(pressure, 0);
    }

    public int size() {
        return size;
    }

    public Value get(int place) {
        return members[place];
    }

    /** The units that the members fill in the file with this index. */
    public int pressure(int file) {
        return pressure[file];
    }
}
