package shale.isa.gcn.stage;

import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.isa.gcn.layout.Usage;

/** The values that a shader has stored in its outputs, by component, until they are exported at its end. */
final class Outputs<V> {
    private final SortedMap<Integer, Slot<V>> slots = new TreeMap<>();
    private final Map<BuiltIn, SortedMap<Integer, V>> builtIns = new EnumMap<>(BuiltIn.class);

    /**
     * One location.
     *
     * @param store one of its stores, for errors
     */
    record Slot<V>(Intrinsic store, SortedMap<Integer, V> components) {}

    /** The second source of dual-source blending takes the next location. */
    void add(Intrinsic store, V value) {
        SortedMap<Integer, V> components;
        if (store.is(IntrinsicOp.STORE_BUILT_IN)) {
            components = builtIn(store.get(Attribute.BUILT_IN, BuiltIn.class));
        } else {
            int location = Usage.checkedLocation(store) + store.get(Attribute.BLEND_INDEX);
            components = slots.computeIfAbsent(location, key -> new Slot<>(store, new TreeMap<>()))
                    .components();
        }
        components.put(store.get(Attribute.COMPONENT), value);
    }

    SortedMap<Integer, Slot<V>> slots() {
        return slots;
    }

    boolean has(BuiltIn builtIn) {
        SortedMap<Integer, V> components = builtIns.get(builtIn);
        return components != null && !components.isEmpty();
    }

    SortedMap<Integer, V> builtIn(BuiltIn builtIn) {
        return builtIns.computeIfAbsent(builtIn, key -> new TreeMap<>());
    }

    /** Puts a scalar built-in, if it was stored, into a channel of an export. */
    void place(BuiltIn builtIn, SortedMap<Integer, V> channels, int channel) {
        V value = has(builtIn) ? builtIn(builtIn).get(0) : null;
        if (value != null) {
            channels.put(channel, value);
        }
    }
}
