package shale.frontend.glsl.lower;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.Numeric;
import shale.ir.api.Deref;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.build.Local;

/** Where something can be read from, and perhaps written to. */
sealed interface Place {
    /** A value that never changes. */
    record Held(Datum datum) implements Place {}

    /** A scalar or vector in SSA form. */
    record Cell(Local local) implements Place {}

    /** A matrix, a structure or an array whose parts have places of their own. */
    record Group(List<Place> parts) implements Place {}

    record Memory(Deref deref) implements Place {}

    /** Some components of a vector. */
    record Components(Place vector, Numeric type, int[] components) implements Place {}

    /** One of several places, picked by an index that is known only at run time. */
    record Choice(List<Place> options, Value index) implements Place {}

    /**
     * Something that holds descriptors: a sampler, an array of blocks, or an array or structure with samplers in it.
     *
     * @param data the members that are not opaque, if there are any
     * @param index the flattened index over the arrays that have been entered
     */
    record Descriptors(Tree tree, @Nullable Place data, Value index, boolean nonUniform) implements Place {}

    /** The variable of each opaque member, or of the whole if there are no members. */
    record Tree(@Nullable Variable variable, Map<Integer, Tree> members) {}
}
