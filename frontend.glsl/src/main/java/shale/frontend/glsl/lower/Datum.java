package shale.frontend.glsl.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import shale.ir.api.Value;

/** The value of an expression. */
sealed interface Datum {
    /** What a void function gives. */
    static Datum nothing() {
        return new Parts(List.of());
    }

    /** A scalar, a vector or a reference. */
    record Plain(Value value) implements Datum {}

    /** A matrix, an array or a structure. */
    record Parts(List<Datum> parts) implements Datum {}

    /** What cannot be taken apart: an array whose length is specialized, in a private copy, or something opaque. */
    record Located(Place place) implements Datum {}

    /** A texture with the sampler that a constructor gave it. */
    record Sampled(Place.Descriptors image, Place.Descriptors sampler) implements Datum {}

    default Value value() {
        return ((Plain) this).value();
    }

    default List<Datum> parts() {
        return ((Parts) this).parts();
    }

    /** The columns of a matrix, or a scalar or vector as the only one. */
    default Value[] columns() {
        if (this instanceof Plain plain) {
            return new Value[] {plain.value()};
        }
        Value[] columns = new Value[parts().size()];
        Arrays.setAll(columns, i -> parts().get(i).value());
        return columns;
    }

    static Datum ofColumns(Value... columns) {
        return columns.length == 1 ? new Plain(columns[0]) : of(columns.length, i -> new Plain(columns[i]));
    }

    static Datum of(int count, IntFunction<Datum> part) {
        List<Datum> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(part.apply(i));
        }
        return new Parts(parts);
    }

    /** Visits each scalar or vector, in order. */
    default void forEach(Consumer<Value> action) {
        if (this instanceof Plain plain) {
            action.accept(plain.value());
        } else if (this instanceof Parts whole) {
            whole.parts().forEach(part -> part.forEach(action));
        }
    }

    /** Combines each scalar or vector with its counterpart in a datum of the same type. */
    default Datum zip(Datum other, BinaryOperator<Value> combine) {
        return this instanceof Plain plain
                ? new Plain(combine.apply(plain.value(), other.value()))
                : of(parts().size(), i -> parts().get(i).zip(other.parts().get(i), combine));
    }
}
