package shale.backend.gcn.select.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Value;

/** Values that can be used again for as long as selection stays inside the IR block that made them. */
public final class Reuse {
    private final Map<Object, Operand> known = new HashMap<>(64);
    private final List<Object> keys = new ArrayList<>();

    /** Marks the start of a block, for {@link #leave}. */
    public int enter() {
        return keys.size();
    }

    /** Forgets what was made since a mark. */
    public void leave(int mark) {
        while (keys.size() > mark) {
            known.remove(keys.remove(keys.size() - 1));
        }
    }

    /** The value for a key, made if none is in scope. */
    public Operand get(Object key, Supplier<Operand> maker) {
        Operand operand = known.get(key);
        if (operand == null) {
            operand = maker.get();
            put(key, operand);
        }
        return operand;
    }

    /** The value for a key, if its id is at least the given one. */
    @Nullable
    Operand since(Object key, int oldestId) {
        return known.get(key) instanceof Value value && value.id() >= oldestId ? value : null;
    }

    void put(Object key, Operand operand) {
        known.put(key, operand);
        keys.add(key);
    }
}
