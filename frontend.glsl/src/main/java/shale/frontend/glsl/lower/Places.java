package shale.frontend.glsl.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Intrinsic;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.build.Local;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** Makes, selects from, reads and writes places. */
final class Places {
    /** An array value up to this long is indexed by selects; a longer one goes to memory first. */
    private static final int MAX_CHOICES = 8;

    private final StructuredBuilder builder;
    private final Log log;
    private final Shader shader;

    Places(StructuredBuilder builder, Log log) {
        this.log = log;
        this.builder = builder;
        shader = builder.shader();
    }

    static int partCount(GlslType type) {
        if (type instanceof ArrayType array) {
            return array.length();
        }
        return type instanceof StructType struct ? struct.members().size() : ((Numeric) type).columns();
    }

    static GlslType partType(GlslType type, int index) {
        if (type instanceof ArrayType array) {
            return array.element();
        }
        return type instanceof StructType struct ? struct.members().get(index).type() : ((Numeric) type).element();
    }

    /** The type of a scalar, a vector or a reference as a value; null for any other. */
    static @Nullable Numeric leaf(GlslType type) {
        if (type instanceof Reference) {
            return Numeric.of(Scalar.UINT64, 1);
        }
        return type instanceof Numeric numeric && !numeric.isMatrix() ? numeric : null;
    }

    /** A datum with what a function gives for each scalar or vector. */
    static Datum fill(GlslType type, Function<Numeric, Value> each) {
        Numeric leaf = leaf(type);
        return leaf != null
                ? new Datum.Plain(each.apply(leaf))
                : Datum.of(partCount(type), i -> fill(partType(type, i), each));
    }

    Datum constant(GlslType type, long[] scalars) {
        int[] next = {0};
        return fill(
                type,
                leaf -> shader.constant(leaf.bitSize(), Arrays.copyOfRange(scalars, next[0], next[0] += leaf.rows())));
    }

    /** A new variable with no value. Only arrays, which can be indexed at run time, need memory. */
    Place allocate(String name, GlslType type) {
        Numeric leaf = leaf(type);
        if (leaf != null) {
            return new Place.Cell(builder.declare(shader.undefined(leaf.bitSize(), leaf.rows())));
        }
        if (type instanceof ArrayType) {
            return new Place.Memory(builder.deref(variable(name, type, Space.LOCAL)));
        }
        return group(partCount(type), i -> allocate(name, partType(type, i)));
    }

    Variable variable(String name, GlslType type, Space space) {
        Variable variable = shader.addVariable(
                name, space, MemoryLayout.NONE.place(type, false).type(), Placement.INTERNAL);
        variable.setPosition(builder.position());
        return variable;
    }

    static Place group(int count, IntFunction<Place> part) {
        List<Place> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(part.apply(i));
        }
        return new Place.Group(parts);
    }

    /** A member of a structure, or a column or element with a constant index. */
    Place part(Place whole, GlslType type, int index) {
        if (whole instanceof Place.Group group) {
            return group.parts().get(index);
        }
        if (whole instanceof Place.Held held) {
            Datum part = held.datum().parts().get(index);
            return part instanceof Datum.Located located ? located.place() : new Place.Held(part);
        }
        if (whole instanceof Place.Choice choice) {
            return new Place.Choice(
                    choice.options().stream()
                            .map(option -> part(option, type, index))
                            .toList(),
                    choice.index());
        }
        if (!(type instanceof StructType struct)) {
            return element(whole, type, builder.int32(index), false);
        }
        return whole instanceof Place.Descriptors descriptors
                ? member(descriptors, struct, index)
                : new Place.Memory(builder.member(((Place.Memory) whole).deref(), dataIndex(struct, index)));
    }

    /** Opaque members take no room in memory, so they do not count. */
    private static int dataIndex(StructType struct, int index) {
        return struct.contains(Content.OPAQUE)
                ? (int) struct.members().stream()
                        .limit(index)
                        .filter(member -> MemoryLayout.holdsData(member.type()))
                        .count()
                : index;
    }

    private Place member(Place.Descriptors whole, StructType struct, int index) {
        Place data = whole.data() != null && MemoryLayout.holdsData(partType(struct, index))
                ? part(whole.data(), struct, index)
                : null;
        Place.Tree tree = whole.tree().members().get(index);
        return tree == null
                ? Objects.requireNonNull(data)
                : new Place.Descriptors(tree, data, whole.index(), whole.nonUniform());
    }

    Place components(Place vector, Numeric type, int... components) {
        if (vector instanceof Place.Components outer) {
            return new Place.Components(
                    outer.vector(),
                    outer.type(),
                    Arrays.stream(components).map(i -> outer.components()[i]).toArray());
        }
        if (vector instanceof Place.Memory memory && components.length == 1 && isShared(memory) && type.isVector()) {
            return new Place.Memory(builder.element(memory.deref(), builder.int32(components[0])));
        }
        return new Place.Components(vector, type, components);
    }

    private static boolean isShared(Place.Memory memory) {
        Space space = memory.deref().space();
        return space == Space.SHARED || space == Space.STORAGE_BUFFER || space == Space.GLOBAL;
    }

    /** An element, a column or a component. */
    Place element(Place whole, GlslType type, Value index, boolean nonUniform) {
        if (whole instanceof Place.Memory memory) {
            return new Place.Memory(builder.element(memory.deref(), index));
        }
        if (whole instanceof Place.Descriptors descriptors) {
            return enter(descriptors, (ArrayType) type, index, nonUniform);
        }
        Numeric vector = leaf(type);
        int count = vector != null ? vector.rows() : partCount(type);
        IntFunction<Place> option = i -> vector != null ? components(whole, vector, i) : part(whole, type, i);
        if (index instanceof Constant constant) {
            return option.apply((int) Math.min(constant.bits(), count - 1L));
        }
        if (whole instanceof Place.Held held && count > MAX_CHOICES) {
            Place copy = allocate("", type);
            store(copy, type, held.datum());
            return element(copy, type, index, false);
        }
        return new Place.Choice(IntStream.range(0, count).mapToObj(option).toList(), index);
    }

    private Place enter(Place.Descriptors outer, ArrayType type, Value index, boolean nonUniform) {
        Value flat = outer.index() == builder.int32(0)
                ? index
                : builder.op(Op.IADD, builder.op(Op.IMUL, outer.index(), builder.int32(type.length())), index);
        Place data = outer.data() == null ? null : element(outer.data(), type, index, false);
        return opened(
                new Place.Descriptors(outer.tree(), data, flat, outer.nonUniform() || nonUniform), type.element());
    }

    /** A block's memory, once every array around it has been entered. */
    Place opened(Place.Descriptors place, GlslType type) {
        return type instanceof StructType struct && struct.isBlock()
                ? new Place.Memory(builder.deref(resource(place)))
                : place;
    }

    Intrinsic resource(Place.Descriptors place) {
        return builder.resource(Objects.requireNonNull(place.tree().variable()), place.index(), place.nonUniform());
    }

    Datum load(Place place, GlslType type) {
        if (place instanceof Place.Held held) {
            return held.datum();
        }
        if (place instanceof Place.Descriptors) {
            return new Datum.Located(place);
        }
        Numeric leaf = leaf(type);
        if (leaf != null) {
            return new Datum.Plain(loadLeaf(place, leaf));
        }
        if (type instanceof ArrayType array && array.symbolicLength() != null) {
            Place copy = allocate("", type);
            copy(place, copy, array);
            return new Datum.Located(copy);
        }
        log.enforce(Limit.COPIED_COMPONENTS, type.components(), builder.position());
        return Datum.of(partCount(type), i -> load(part(place, type, i), partType(type, i)));
    }

    private Value loadLeaf(Place place, Numeric type) {
        if (place instanceof Place.Cell cell) {
            return builder.read(cell.local());
        }
        if (place instanceof Place.Components part) {
            return builder.swizzle(load(part.vector(), part.type()).value(), part.components());
        }
        if (place instanceof Place.Choice choice) {
            Value chosen = load(choice.options().get(0), type).value();
            for (int i = 1; i < choice.options().size(); i++) {
                chosen = builder.op(
                        Op.BCSEL,
                        picks(choice, i),
                        load(choice.options().get(i), type).value(),
                        chosen);
            }
            return chosen;
        }
        Value loaded = builder.load(((Place.Memory) place).deref());
        return loaded.bitSize() == type.bitSize() ? loaded : builder.op(Op.INE, loaded, builder.integerLike(loaded, 0));
    }

    private Value picks(Place.Choice choice, int option) {
        return builder.op(Op.IEQ, choice.index(), builder.int32(option));
    }

    void store(Place place, GlslType type, Datum datum) {
        Numeric leaf = leaf(type);
        if (leaf != null) {
            storeLeaf(place, leaf, datum.value(), (1 << leaf.rows()) - 1);
        } else if (datum instanceof Datum.Located source) {
            copy(source.place(), place, (ArrayType) type);
        } else {
            for (int i = 0; i < partCount(type); i++) {
                store(part(place, type, i), partType(type, i), datum.parts().get(i));
            }
        }
    }

    private void storeLeaf(Place place, Numeric type, Value value, int mask) {
        if (place instanceof Place.Memory memory) {
            int stored = ((Type.Vector) memory.deref().type()).bitSize();
            builder.store(memory.deref(), stored == value.bitSize() ? value : builder.op(Op.B2I, stored, value), mask);
        } else if (place instanceof Place.Components part) {
            int[] sources = new int[part.type().rows()];
            int written = 0;
            for (int i = 0; i < part.components().length; i++) {
                sources[part.components()[i]] = i;
                written |= (mask >> i & 1) << part.components()[i];
            }
            storeLeaf(part.vector(), part.type(), builder.swizzle(value, sources), written);
        } else if (place instanceof Place.Choice choice) {
            for (int i = 0; i < choice.options().size(); i++) {
                Place option = choice.options().get(i);
                storeLeaf(
                        option,
                        type,
                        builder.op(
                                Op.BCSEL,
                                picks(choice, i),
                                value,
                                load(option, type).value()),
                        mask);
            }
        } else {
            Local local = ((Place.Cell) place).local();
            builder.write(local, mask == (1 << type.rows()) - 1 ? value : merged(builder.read(local), value, mask));
        }
    }

    private Value merged(Value old, Value value, int mask) {
        Value[] components = new Value[old.width()];
        Arrays.setAll(components, i -> builder.component((mask >> i & 1) == 0 ? old : value, i));
        return builder.vector(components);
    }

    private void copy(Place source, Place destination, ArrayType type) {
        Value length = builder.specValue(Objects.requireNonNull(type.symbolicLength()));
        Local counter = builder.declare(builder.int32(0));
        Region loop = builder.beginLoop(Construct.Hint.NONE);
        Value index = builder.read(counter);
        builder.beginIf(builder.op(Op.UGE, index, length));
        builder.leave(loop);
        builder.endIf();
        store(
                element(destination, type, index, false),
                type.element(),
                load(element(source, type, index, false), type.element()));
        builder.write(counter, builder.op(Op.IADD, index, builder.int32(1)));
        builder.endLoop();
    }
}
