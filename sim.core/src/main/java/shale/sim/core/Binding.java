package shale.sim.core;

import shale.ir.api.Placement;
import shale.ir.api.Variable;

/**
 * The place of one descriptor.
 *
 * @param element the index in an array of descriptors, flattened if it has several dimensions; otherwise 0
 */
public record Binding(int set, int binding, int element) {
    /** Returns the place of one element of a variable that is a descriptor or an array of them. */
    public static Binding of(Variable variable, int element) {
        Placement.Descriptor descriptor = (Placement.Descriptor) variable.placement();
        return new Binding(descriptor.set(), descriptor.binding(), element);
    }

    @Override
    public String toString() {
        return set + ":" + binding + (element == 0 ? "" : "[" + element + "]");
    }
}
