package shale.ir.core.variable;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Deref;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** Numbers the scalars of a variable in the order of members, elements, columns and components. */
public final class Scalars {
    /** Counts stop here, so that their sums and products cannot overflow. */
    private static final long MANY = Integer.MAX_VALUE;

    private Scalars() {}

    /** How many scalars a type has, or {@link Integer#MAX_VALUE} if it has more. */
    public static int count(Type type) {
        if (type instanceof Type.Struct struct) {
            return countBefore(struct, struct.members().size());
        }
        return type instanceof Type.Vector vector
                ? vector.width()
                : (int) Math.min(MANY, (long) length(type) * count(type.element()));
    }

    private static int countBefore(Type.Struct struct, int member) {
        long count = 0;
        for (int i = 0; i < member; i++) {
            count += count(struct.members().get(i).type());
        }
        return (int) Math.min(MANY, count);
    }

    /** How many elements, columns or components a type has. */
    public static int length(Type type) {
        if (type instanceof Type.Array array) {
            return array.length();
        }
        return type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) type).width();
    }

    /** How many places a path may name: 1 if all its indices are constants. */
    public static int choices(Deref deref) {
        long choices = 1;
        for (Deref link = deref, parent = link.parent(); parent != null; link = parent, parent = link.parent()) {
            if (isDynamic(link)) {
                choices = Math.min(MANY, choices * length(parent.type()));
            }
        }
        return (int) choices;
    }

    /** The first scalar that a path with one {@link #choices choice} names, or -1 if an index is out of range. */
    public static int first(Deref deref) {
        int first = 0;
        for (Deref link = deref, parent = link.parent(); parent != null; link = parent, parent = link.parent()) {
            int distance = isDynamic(link) ? 0 : distance(link, parent);
            if (distance < 0) {
                return -1;
            }
            first += distance;
        }
        return first;
    }

    /**
     * Builds the vector that a path names, with selects for its dynamic indices.
     *
     * @param scalar gives the value of the scalar with a number
     */
    public static Value read(Builder builder, Deref source, IntFunction<Value> scalar) {
        return builder.vector(read(builder, source, 0, (Type.Vector) source.type(), scalar));
    }

    private static Value[] read(Builder builder, Deref link, int first, Type.Vector type, IntFunction<Value> scalar) {
        Deref parent = link.parent();
        if (parent != null && isDynamic(link)) {
            int stride = count(link.type());
            Value[] chosen = read(builder, parent, first, type, scalar);
            for (int i = 1; i < length(parent.type()); i++) {
                Value[] element = read(builder, parent, first + i * stride, type, scalar);
                Value hit = builder.op(Op.IEQ, link.index(), builder.int32(i));
                Arrays.setAll(chosen, c -> builder.op(Op.BCSEL, hit, element[c], chosen[c]));
            }
            return chosen;
        }
        int distance = parent == null ? 0 : distance(link, parent);
        if (parent != null && distance >= 0) {
            return read(builder, parent, first + distance, type, scalar);
        }
        Value[] scalars = new Value[type.width()];
        Arrays.setAll(
                scalars,
                c -> parent == null ? scalar.apply(first + c) : link.shader().undefined(type.bitSize(), 1));
        return scalars;
    }

    /** Is told of one place that a path may name. */
    @FunctionalInterface
    interface Place {
        /** The condition says whether this is the place, and is null if it surely is. */
        void accept(int first, @Nullable Value condition);
    }

    /** Visits each place in range that a path may name. Without a builder, no conditions are made. */
    static void forEachPlace(@Nullable Builder builder, Deref deref, Place visitor) {
        forEachPlace(builder, deref, 0, null, visitor);
    }

    private static void forEachPlace(
            @Nullable Builder builder, Deref link, int first, @Nullable Value condition, Place visitor) {
        Deref parent = link.parent();
        if (parent == null) {
            visitor.accept(first, condition);
        } else if (isDynamic(link)) {
            int stride = count(link.type());
            for (int i = 0; i < length(parent.type()); i++) {
                Value hit = builder == null ? null : hit(builder, link.index(), i, condition);
                forEachPlace(builder, parent, first + i * stride, hit, visitor);
            }
        } else if (distance(link, parent) >= 0) {
            forEachPlace(builder, parent, first + distance(link, parent), condition, visitor);
        }
    }

    private static Value hit(Builder builder, Value index, int element, @Nullable Value condition) {
        Value hit = builder.op(Op.IEQ, index, builder.int32(element));
        return condition == null ? hit : builder.op(Op.IAND, condition, hit);
    }

    private static boolean isDynamic(Deref link) {
        return link.link() instanceof Deref.Element && !(link.index() instanceof Constant);
    }

    /** From the parent's first scalar to that of a member or a constant element; -1 if it is out of range. */
    private static int distance(Deref link, Deref parent) {
        if (link.link() instanceof Deref.Member member) {
            return countBefore((Type.Struct) parent.type(), member.index());
        }
        long index = ((Constant) link.index()).bits();
        return index < length(parent.type()) ? (int) index * count(link.type()) : -1;
    }
}
