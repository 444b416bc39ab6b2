package shale.ir.api;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.SpecExpression;

/** How a variable is connected to the world outside the shader. */
public sealed interface Placement permits Placement.Internal, Placement.Slot, Placement.Descriptor, BuiltIn {
    /** Not at all, or as the push constants. */
    Placement INTERNAL = new Internal();

    /** See {@link #INTERNAL}. */
    record Internal() implements Placement {}

    /**
     * An input or output. A location holds four 32-bit components; each element, column and member starts a new one, and
     * a 64-bit component takes two. A frontend gives each member of an interface block its own variable.
     *
     * @param blendIndex 1 for the second source of dual-source blending
     */
    record Slot(int location, int component, int blendIndex, Interpolation interpolation, Sampling sampling)
            implements Placement {}

    /**
     * A buffer, image or sampler, or an array of them. The variable's type is that of one element, and arrays of arrays
     * are flattened.
     *
     * @param count the number of descriptors; 0 if it is only known at run time
     * @param symbolicCount the count while it depends on a specialization constant
     * @param arrayed whether it was declared as an array, of one element perhaps
     * @param attachment the input attachment index of a subpass input
     */
    record Descriptor(
            int set, int binding, int count, @Nullable SpecExpression symbolicCount, boolean arrayed, int attachment)
            implements Placement {
        public Descriptor(int set, int binding) {
            this(set, binding, 1, null, false, 0);
        }
    }

    /** How a fragment input varies over a primitive. */
    enum Interpolation {
        SMOOTH,
        FLAT,
        NO_PERSPECTIVE
    }

    /** Where in the pixel a fragment input is evaluated. */
    enum Sampling {
        CENTER,
        CENTROID,
        SAMPLE
    }
}
