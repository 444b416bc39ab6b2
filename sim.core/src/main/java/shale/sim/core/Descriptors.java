package shale.sim.core;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import shale.sim.core.SimulationException.Reason;

/** The bound resources of one kind. */
public final class Descriptors<T> {
    private final String kind;
    private final Map<Binding, T> bound = new LinkedHashMap<>();

    Descriptors(String kind) {
        this.kind = kind;
    }

    public void bind(Binding binding, T resource) {
        bound.put(binding, resource);
    }

    /** Returns the resource that a shader is about to use, which must be bound. */
    public T get(Binding binding) {
        T resource = bound.get(binding);
        if (resource == null) {
            throw new SimulationException(
                    Reason.INPUT, "the shader uses the " + kind + " at " + binding + ", but none is bound there");
        }
        return resource;
    }

    /** Returns everything that is bound, in the order of binding. */
    public Map<Binding, T> all() {
        return Collections.unmodifiableMap(bound);
    }
}
