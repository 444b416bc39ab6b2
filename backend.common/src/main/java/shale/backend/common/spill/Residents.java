package shale.backend.common.spill;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Value;

/** The values of one file that are in registers, as a set that can be listed. */
final class Residents {
    private final List<Value> members = new ArrayList<>();
    private final int[] places;
    private int units;

    /** Makes room for the values that the program has now. */
    Residents(Program program) {
        places = new int[program.valueCount()];
    }

    private boolean contains(Value value) {
        int place = places[value.id()];
        return place < members.size() && members.get(place).equals(value);
    }

    /** Returns whether the value was absent. */
    boolean add(Value value) {
        if (contains(value)) {
            return false;
        }
        places[value.id()] = members.size();
        units += value.size();
        return members.add(value);
    }

    /** The last member takes the value's place. */
    void remove(Value value) {
        if (contains(value)) {
            Value last = members.get(members.size() - 1);
            places[last.id()] = places[value.id()];
            members.set(places[last.id()], last);
            members.remove(members.size() - 1);
            units -= value.size();
        }
    }

    void clear() {
        members.clear();
        units = 0;
    }

    List<Value> members() {
        return members;
    }

    int units() {
        return units;
    }
}
