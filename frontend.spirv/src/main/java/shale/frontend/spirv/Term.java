package shale.frontend.spirv;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;

/** What an id stands for. */
sealed interface Term {
    /** A scalar or a vector. */
    record Plain(Value value) implements Term {}

    /** A matrix, an array or a structure. */
    record Composite(List<Term> parts) implements Term {}

    /** An array whose length is a specialization constant, so that it cannot be taken apart: a private copy holds it. */
    record Snapshot(Variable copy) implements Term {}

    /** A pointer to physical storage. Its type remembers the layout of the member that it was taken from. */
    record Address(Value bits, Type pointee) implements Term {}

    /**
     * A logical pointer, or an image or sampler that was loaded through it. It is a recipe, so that its derefs can be built
     * in whichever block uses it.
     *
     * @param type the id of the pointee's type
     */
    record Pointer(Storage storage, List<Supplier<Value>> path, int type, boolean nonUniform) implements Term {
        Pointer then(Supplier<Value> index, int elementType) {
            List<Supplier<Value>> longer = new ArrayList<>(path);
            longer.add(index);
            return new Pointer(storage, longer, elementType, nonUniform);
        }

        Pointer markedIf(boolean differs) {
            return differs ? new Pointer(storage, path, type, true) : this;
        }
    }

    /** An image with its sampler. */
    record Sampled(Pointer image, Pointer sampler) implements Term {}

    /** A pointer to one texel, for atomics. */
    record Texel(Pointer image, Supplier<Value> coordinate, Supplier<Value> sample) implements Term {}

    /** The variables behind a pointer. */
    sealed interface Storage {}

    /**
     * One variable.
     *
     * @param descriptorLengths the lengths of the arrays of descriptors around it, which a path indexes first
     */
    record Whole(Variable variable, List<Integer> descriptorLengths) implements Storage {}

    /** An interface block, whose members become variables when they are first used. */
    record Split(List<Supplier<Variable>> members) implements Storage {}

    default <T extends Term> T as(Class<T> kind) {
        if (!kind.isInstance(this)) {
            throw Refusal.malformed("an operand is of the wrong kind");
        }
        return kind.cast(this);
    }

    /** The bits of a scalar, a vector or an address. */
    default Value value() {
        return this instanceof Address address
                ? address.bits()
                : as(Plain.class).value();
    }

    default List<Term> parts() {
        if (this instanceof Snapshot) {
            throw Refusal.unsupported("taking apart an array value whose length is specialized");
        }
        return as(Composite.class).parts();
    }

    default Value[] columns() {
        return parts().stream().map(Term::value).toArray(Value[]::new);
    }

    static Term of(Value... parts) {
        return new Composite(Stream.of(parts).<Term>map(Plain::new).toList());
    }

    /** The scalars and vectors inside, in order. */
    default Stream<Value> leaves() {
        return this instanceof Composite composite
                ? composite.parts().stream().flatMap(Term::leaves)
                : Stream.of(value());
    }

    /** The same shape, with other scalars and vectors. */
    default Term map(UnaryOperator<Value> replacement) {
        if (this instanceof Composite composite) {
            return new Composite(composite.parts().stream()
                    .map(part -> part.map(replacement))
                    .toList());
        }
        return this instanceof Address address
                ? new Address(replacement.apply(value()), address.pointee())
                : new Plain(replacement.apply(value()));
    }
}
