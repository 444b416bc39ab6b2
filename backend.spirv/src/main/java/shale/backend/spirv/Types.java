package shale.backend.spirv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Space;
import shale.ir.api.type.Access;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Declares the types of variables, with their names and layouts. */
final class Types {
    /** The formats that every device with storage images has. */
    private static final Set<String> BASIC_FORMATS = Set.of(
            "",
            "rgba32f",
            "rgba16f",
            "r32f",
            "rgba8",
            "rgba8_snorm",
            "rgba32i",
            "rgba16i",
            "rgba8i",
            "r32i",
            "rgba32ui",
            "rgba16ui",
            "rgba8ui",
            "r32ui");

    private final Module module;
    private final Constants constants;
    private final Specialization specialization;
    private final Map<Key, Integer> declared = new HashMap<>();

    private record Key(Type type, boolean laidOut) {}

    Types(Module module, Constants constants, Specialization specialization) {
        this.module = module;
        this.constants = constants;
        this.specialization = specialization;
    }

    int pointer(StorageClass storage, int type) {
        return constants.declareType(Spv.TypePointer, storage.number(), type);
    }

    int of(Type type, Space space) {
        if (type instanceof Type.Vector vector) {
            return vector(vector, space);
        }
        if (type instanceof Type.Matrix matrix) {
            return constants.declareType(Spv.TypeMatrix, vector(matrix.element(), space), matrix.columns());
        }
        if (type instanceof Type.Image image) {
            return switch (image.usage()) {
                case SAMPLER -> constants.declareType(Spv.TypeSampler);
                case COMBINED -> image.dimension() == Type.Dimension.BUFFER ? image(image) : sampledImage(image);
                case TEXTURE, STORAGE -> image(image);
            };
        }
        Key key = new Key(type, space.hasLayout());
        Integer known = declared.get(key);
        if (known == null) {
            known = type instanceof Type.Array array
                    ? array(of(array.element(), space), array.length(), array.symbolicLength(), array.stride())
                    : struct((Type.Struct) type, space);
            declared.put(key, known);
        }
        return known;
    }

    private int vector(Type.Vector vector, Space space) {
        Capability storage = vector.bitSize() == 8 || vector.bitSize() == 16
                ? storageCapability(vector.bitSize() == 8, space)
                : null;
        if (storage == null) {
            return constants.type(vector.base(), vector.bitSize(), vector.width());
        }
        module.require(storage);
        return constants.storedType(vector.base(), vector.bitSize(), vector.width());
    }

    private static @Nullable Capability storageCapability(boolean bytes, Space space) {
        return switch (space) {
            case STORAGE_BUFFER, GLOBAL ->
                bytes ? Capability.StorageBuffer8BitAccess : Capability.StorageBuffer16BitAccess;
            case UNIFORM_BUFFER ->
                bytes ? Capability.UniformAndStorageBuffer8BitAccess : Capability.UniformAndStorageBuffer16BitAccess;
            case PUSH_CONSTANT -> bytes ? Capability.StoragePushConstant8 : Capability.StoragePushConstant16;
            case INPUT, OUTPUT -> bytes ? null : Capability.StorageInputOutput16;
            default -> null;
        };
    }

    int array(int element, int length, @Nullable SpecExpression symbolicLength, int stride) {
        int size =
                symbolicLength != null ? specialization.size(symbolicLength) : length == 0 ? 0 : constants.uint(length);
        int id = module.newId();
        if (size == 0) {
            module.globals.add(Spv.TypeRuntimeArray, id, element);
        } else {
            module.globals.add(Spv.TypeArray, id, element, size);
        }
        if (stride != 0) {
            module.decorate(id, Decoration.ArrayStride, stride);
        }
        return id;
    }

    /** A type of its own for a block, whose members all get the block's {@link Access} flags. */
    int block(Type type, Space space, Decoration kind, int access) {
        if (!(type instanceof Type.Struct struct)) {
            throw new Unsupported("a buffer that is no structure");
        }
        List<Type.Member> members = new ArrayList<>();
        for (Type.Member member : struct.members()) {
            members.add(new Type.Member(member.name(), member.type(), member.offset(), member.access() | access));
        }
        int id = struct(new Type.Struct(struct.name(), members), space);
        module.decorate(id, kind);
        return id;
    }

    private int struct(Type.Struct struct, Space space) {
        List<Type.Member> members = struct.members();
        int[] operands = new int[members.size() + 1];
        Arrays.setAll(
                operands, i -> i == 0 ? module.newId() : of(members.get(i - 1).type(), space));
        int id = operands[0];
        module.globals.add(Spv.TypeStruct, operands);
        module.name(id, struct.name());
        for (int i = 0; i < members.size(); i++) {
            module.names.add(Spv.MemberName, new int[] {id, i}, members.get(i).name());
            if (space.hasLayout()) {
                layOut(id, i, members.get(i));
            }
        }
        return id;
    }

    private void layOut(int struct, int index, Type.Member member) {
        Words decorations = module.decorations;
        decorations.add(Spv.MemberDecorate, struct, index, Decoration.Offset.number(), member.offset());
        Type inner = member.type();
        while (inner instanceof Type.Array array) {
            inner = array.element();
        }
        if (inner instanceof Type.Matrix matrix) {
            decorations.add(
                    Spv.MemberDecorate,
                    struct,
                    index,
                    (matrix.rowMajor() ? Decoration.RowMajor : Decoration.ColMajor).number());
            decorations.add(Spv.MemberDecorate, struct, index, Decoration.MatrixStride.number(), matrix.stride());
        }
        forEachAccess(
                member.access(), decoration -> decorations.add(Spv.MemberDecorate, struct, index, decoration.number()));
    }

    static void forEachAccess(int access, Consumer<Decoration> action) {
        for (int bit = 0; bit < Enumerants.ACCESS.size(); bit++) {
            if ((access >> bit & 1) != 0) {
                action.accept(Enumerants.ACCESS.get(bit));
            }
        }
    }

    int sampledImage(Type.Image image) {
        return constants.declareType(Spv.TypeSampledImage, image(image));
    }

    int image(Type.Image image) {
        boolean storage = image.usage() == Type.Usage.STORAGE;
        requireShape(image, storage);
        if (!BASIC_FORMATS.contains(image.format())) {
            module.require(Capability.StorageImageExtendedFormats);
        }
        return constants.declareType(
                Spv.TypeImage,
                constants.type(image.sampled(), 32, 1),
                Enumerants.DIMENSIONS.indexOf(image.dimension()),
                image.shadow() ? 1 : 0,
                image.arrayed() ? 1 : 0,
                image.multisampled() ? 1 : 0,
                storage || image.dimension() == Type.Dimension.SUBPASS ? 2 : 1,
                Math.max(0, Enumerants.IMAGE_FORMATS.indexOf(image.format())));
    }

    private void requireShape(Type.Image image, boolean storage) {
        switch (image.dimension()) {
            case D1 -> module.require(storage ? Capability.Image1D : Capability.Sampled1D);
            case BUFFER -> module.require(storage ? Capability.ImageBuffer : Capability.SampledBuffer);
            case SUBPASS -> module.require(Capability.InputAttachment);
            case RECTANGLE -> throw new Unsupported("a rectangle texture");
            case CUBE, D2, D3 -> {
                if (image.arrayed() && image.dimension() == Type.Dimension.CUBE) {
                    module.require(storage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
                }
                if (storage && image.multisampled()) {
                    module.require(Capability.StorageImageMultisample);
                    module.require(image.arrayed() ? Capability.ImageMSArray : Capability.Shader);
                }
            }
        }
    }

    /** A constant of a type, from its scalars in order. */
    int constant(Type type, PrimitiveIterator.OfLong scalars) {
        if (type instanceof Type.Vector vector) {
            return constants.of(
                    vector.base(),
                    vector.bitSize(),
                    LongStream.generate(scalars::nextLong).limit(vector.width()).toArray());
        }
        List<Type> parts = type instanceof Type.Struct struct
                ? struct.members().stream().map(Type.Member::type).toList()
                : Collections.nCopies(
                        type instanceof Type.Array array ? array.length() : ((Type.Matrix) type).columns(),
                        type.element());
        return constants.declare(
                Spv.ConstantComposite,
                of(type, Space.CONSTANT),
                parts.stream().mapToInt(part -> constant(part, scalars)).toArray());
    }
}
