package shale.frontend.spirv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import shale.ir.api.Value;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** Turns SPIR-V's types into the IR's, and builds values of them. */
final class Types {
    /** The most scalars and vectors in a value, since each is handled on its own. */
    private static final int MAX_LEAVES = 1 << 16;

    private static final int MAX_NESTING = 128;

    private final Module module;
    private final IntFunction<SpecExpression> sizes;
    private final Map<Key, Type> converted = new HashMap<>();
    private final Map<Integer, Double> leaves = new HashMap<>();

    /** A matrix's layout is a decoration of the member that holds it. */
    private record Key(int id, boolean laidOut, Map<Decoration, Integer> member) {}

    /** The function gives the expression for the id of an array's length. */
    Types(Module module, IntFunction<SpecExpression> sizes) {
        this.module = module;
        this.sizes = sizes;
    }

    Type convert(int id, boolean laidOut) {
        return convert(new Key(id, laidOut, Map.of()), 0);
    }

    Type.Vector vector(int id) {
        if (convert(id, false) instanceof Type.Vector vector) {
            return vector;
        }
        throw Refusal.malformed("%" + id + " must be a scalar or vector type");
    }

    private Type convert(Key key, int depth) {
        Type type = converted.get(key);
        if (type == null) {
            if (depth > MAX_NESTING) {
                throw new Refusal("a type contains itself, or nests more than " + MAX_NESTING + " deep");
            }
            type = build(module.definition(key.id), key, depth + 1);
            converted.put(key, type);
        }
        return type;
    }

    private Type build(Statement type, Key key, int depth) {
        IntFunction<Type> inner = id -> convert(new Key(id, key.laidOut, key.member), depth);
        return switch (type.opcode()) {
            case TypeBool -> new Type.Vector(BaseType.BOOL, 1, 1);
            case TypeInt -> scalar(type.get(1) == 0 ? BaseType.UINT : BaseType.INT, type.get(0));
            case TypeFloat -> scalar(BaseType.FLOAT, type.get(0));
            case TypePointer -> new Type.Vector(BaseType.UINT, 64, 1);
            case TypeVector, TypeMatrix -> {
                if (!(inner.apply(type.get(0)) instanceof Type.Vector part) || type.get(1) < 2 || type.get(1) > 4) {
                    throw Refusal.malformed(type + " is no vector or matrix of 2 to 4");
                }
                yield type.opcode() == Spv.TypeVector
                        ? new Type.Vector(part.base(), part.bitSize(), type.get(1))
                        : new Type.Matrix(
                                part.bitSize(),
                                type.get(1),
                                part.width(),
                                key.member.getOrDefault(Decoration.MatrixStride, 0),
                                key.member.containsKey(Decoration.RowMajor));
            }
            case TypeArray, TypeRuntimeArray -> array(type, inner.apply(type.get(0)), key.laidOut);
            case TypeStruct -> struct(type, key.laidOut, depth);
            case TypeSampler ->
                new Type.Image(Type.Usage.SAMPLER, Type.Dimension.D2, false, false, false, BaseType.FLOAT, "");
            case TypeImage -> image(type, type.get(5) == 2 ? Type.Usage.STORAGE : Type.Usage.TEXTURE);
            case TypeSampledImage -> image(module.definition(type.get(0), Spv.TypeImage), Type.Usage.COMBINED);
            default -> throw Refusal.malformed(type + " is no type of data");
        };
    }

    private static Type scalar(BaseType base, int bitSize) {
        if (!Value.isBitSize(bitSize) || (base.sizes() & bitSize) == 0) {
            throw Refusal.unsupported("a number of " + bitSize + " bits");
        }
        return new Type.Vector(base, bitSize, 1);
    }

    private Type array(Statement type, Type element, boolean laidOut) {
        int stride = laidOut ? stride(type.result()) : 0;
        if (type.opcode() == Spv.TypeRuntimeArray) {
            return new Type.Array(element, 0, stride);
        }
        SpecExpression length = sizes.apply(type.get(1));
        if (length.defaultValue() <= 0 || length.defaultValue() > Integer.MAX_VALUE) {
            throw Refusal.malformed("the length of " + type + " is out of range");
        }
        return new Type.Array(
                element, (int) length.defaultValue(), stride, length instanceof SpecExpression.Literal ? null : length);
    }

    int stride(int id) {
        return module.decorations.of(id).getOrDefault(Decoration.ArrayStride, 0);
    }

    private Type struct(Statement type, boolean laidOut, int depth) {
        List<Type.Member> members = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            Map<Decoration, Integer> decorations = laidOut ? module.decorations.of(type.result(), i) : Map.of();
            members.add(new Type.Member(
                    module.decorations.name(type.result(), i),
                    convert(new Key(type.get(i), laidOut, decorations), depth),
                    decorations.getOrDefault(Decoration.Offset, 0),
                    Decorations.access(decorations)));
        }
        return new Type.Struct(module.decorations.name(type.result(), Decorations.WHOLE), members);
    }

    private Type image(Statement type, Type.Usage usage) {
        Statement sampled = module.definition(type.get(0));
        if (type.get(1) < 0
                || type.get(1) >= Enumerants.DIMENSIONS.size()
                || type.get(6) < 0
                || type.get(6) >= Enumerants.IMAGE_FORMATS.size()) {
            throw Refusal.unsupported("the dimension or format of " + type);
        }
        Type.Dimension dimension = Enumerants.DIMENSIONS.get(type.get(1));
        return new Type.Image(
                dimension == Type.Dimension.SUBPASS ? Type.Usage.TEXTURE : usage,
                dimension,
                type.get(3) != 0,
                type.get(4) != 0,
                type.get(2) == 1,
                sampled.opcode() == Spv.TypeFloat ? BaseType.FLOAT : sampled.get(1) == 0 ? BaseType.UINT : BaseType.INT,
                Enumerants.IMAGE_FORMATS.get(type.get(6)));
    }

    /** The id of the type of a part. Only for a structure does the index matter. */
    int part(int id, long index) {
        Statement type = module.definition(id);
        if (type.opcode() == Spv.TypeStruct && (index < 0 || index >= type.size())) {
            throw Refusal.malformed(type + " has no member " + index);
        }
        return type.get(type.opcode() == Spv.TypeStruct ? (int) index : 0);
    }

    /** How many parts a type has that is copied as a whole. */
    static int partCount(Type type) {
        if (type instanceof Type.Array array) {
            if (array.length() == 0 || array.symbolicLength() != null) {
                throw Refusal.unsupported("copying a whole array whose length is not fixed");
            }
            return array.length();
        }
        if (type instanceof Type.Image) {
            throw Refusal.unsupported("an image or sampler that is no variable's");
        }
        return type instanceof Type.Matrix matrix
                ? matrix.columns()
                : ((Type.Struct) type).members().size();
    }

    /** A term of a type, with what a function gives for each scalar or vector. */
    Term fill(int id, Function<Type.Vector, Value> leaf) {
        Type type = convert(id, false);
        if (type instanceof Type.Vector vector) {
            return new Term.Plain(leaf.apply(vector));
        }
        checkSize(id);
        return new Term.Composite(IntStream.range(0, partCount(type))
                .mapToObj(i -> fill(part(id, i), leaf))
                .toList());
    }

    /** Refuses a type too large to be one value. */
    void checkSize(int id) {
        if (leaves(id) > MAX_LEAVES) {
            throw Refusal.unsupported("a value of more than " + MAX_LEAVES + " parts");
        }
    }

    private double leaves(int id) {
        Double count = leaves.get(id);
        if (count == null) {
            Type type = convert(id, false);
            if (type instanceof Type.Struct struct) {
                count = 1
                        + IntStream.range(0, struct.members().size())
                                .mapToDouble(i -> leaves(part(id, i)))
                                .sum();
            } else {
                count = type instanceof Type.Array array ? array.length() * leaves(part(id, 0)) : 1.0;
            }
            leaves.put(id, count);
        }
        return count;
    }
}
