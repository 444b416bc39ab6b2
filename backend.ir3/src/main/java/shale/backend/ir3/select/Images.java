package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Value;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.Texture;

/** Selects sampling, texel accesses and questions about images. The hardware has no 1D textures: they get a second axis. */
final class Images {
    private static final int GRADIENTS_START = 4;
    private static final double LEVEL_FRACTION = 256;
    private static final List<Ir3Op> GATHERS = List.of(Ir3Op.GATHER4R, Ir3Op.GATHER4G, Ir3Op.GATHER4B, Ir3Op.GATHER4A);

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final IntegerArithmetic integers;
    private final Descriptors descriptors;
    private final MemoryAccesses memory;

    Images(Selection selection, IntegerArithmetic integers, Descriptors descriptors, MemoryAccesses memory) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.integers = integers;
        this.descriptors = descriptors;
        this.memory = memory;
    }

    /** Selects a sample, a gather, a fetch or a query of the level of detail. */
    void read(Intrinsic read) {
        Type.Image image = read.image();
        boolean fetch = read.is(IntrinsicOp.FETCH);
        boolean query = read.is(IntrinsicOp.QUERY_LOD);
        Ir3Op op = opcode(read);
        Ir3Instruction instruction = texture(
                        op, query ? DataType.S32 : type(read, read.bitSize()), read.usedComponents())
                .operand(Texture.COORDINATES, emit.sharedVector(coordinates(read, fetch)))
                .set(Texture.THREE_DIMENSIONS, image.dimension().coordinates() == 3)
                .set(Texture.ARRAY, image.arrayed() && !query)
                .set(Texture.SHADOW, read.has(Role.REFERENCE))
                .set(Texture.OFFSET, read.has(Role.OFFSET));
        List<Operand> extras = new ArrayList<>();
        if (read.has(Role.OFFSET)) {
            addAxes(extras, operands(read, Role.OFFSET, false), image, Emitter.ZERO);
        }
        if (op == Ir3Op.SAML || op == Ir3Op.SAMB || op == Ir3Op.ISAML) {
            Role level = op == Ir3Op.SAMB ? Role.BIAS : Role.LOD;
            extras.add(read.has(level) ? operands(read, level, !fetch)[0] : Emitter.ZERO);
        }
        if (!extras.isEmpty()) {
            instruction.operand(Texture.EXTRAS, emit.sharedVector(extras));
        }
        Operand[] channels = channels(instruction, read);
        for (int i = 0; query && i < 2; i++) {
            Operand fixedPoint = emit.convert(DataType.S32, DataType.F32, channels[i]);
            channels[i] = emit.op(Ir3Op.MUL_F, fixedPoint, Emitter.real(1 / LEVEL_FRACTION));
        }
        values.define(read, Arrays.copyOf(channels, read.width()));
    }

    private Ir3Op opcode(Intrinsic read) {
        Stage stage = selection.shader().stage();
        return switch (read.op()) {
            case QUERY_LOD -> Ir3Op.GETLOD;
            case GATHER -> GATHERS.get(read.get(Attribute.COMPONENT));
            case FETCH -> read.has(Role.SAMPLE) ? Ir3Op.ISAMM : isLevelZero(read) ? Ir3Op.ISAM : Ir3Op.ISAML;
            default -> {
                if (read.has(Role.GRADIENT_X)) {
                    // In a vertex shader samgq goes wrong, so each lane of a quad is sampled by an instruction of its
                    // own.
                    yield stage == Stage.VERTEX ? Ir3Op.SAMGP0 : Ir3Op.SAMGQ;
                }
                yield read.has(Role.LOD) || stage != Stage.FRAGMENT
                        ? Ir3Op.SAML
                        : read.has(Role.BIAS) ? Ir3Op.SAMB : Ir3Op.SAM;
            }
        };
    }

    private boolean isLevelZero(Intrinsic fetch) {
        return !fetch.has(Role.LOD) || values.of(fetch, Role.LOD).equals(Emitter.ZERO);
    }

    /** The axes, the depth to compare with, the layer and the sample; then, from the fifth place on, any gradients. */
    private List<Operand> coordinates(Intrinsic read, boolean fetch) {
        Type.Image image = read.image();
        Operand[] given = operands(read, Role.COORDINATE, !fetch);
        List<Operand> row = new ArrayList<>();
        addAxes(row, given, image, fetch ? Emitter.ZERO : Emitter.real(0.5));
        if (read.has(Role.REFERENCE)) {
            row.add(operands(read, Role.REFERENCE, true)[0]);
        }
        if (image.arrayed() && !read.is(IntrinsicOp.QUERY_LOD)) {
            Operand layer = given[image.dimension().coordinates()];
            row.add(fetch ? layer : emit.once(List.of(Ir3Op.RNDNE_F, layer), () -> emit.op(Ir3Op.RNDNE_F, layer)));
        }
        if (read.has(Role.SAMPLE)) {
            row.add(operands(read, Role.SAMPLE, false)[0]);
        }
        if (read.has(Role.GRADIENT_X)) {
            while (row.size() < GRADIENTS_START) {
                row.add(Emitter.ZERO);
            }
            addAxes(row, operands(read, Role.GRADIENT_X, true), image, Emitter.ZERO);
            addAxes(row, operands(read, Role.GRADIENT_Y, true), image, Emitter.ZERO);
        }
        return row;
    }

    private static void addAxes(List<Operand> row, Operand[] given, Type.Image image, Operand second) {
        int axes = image.dimension().coordinates();
        row.addAll(Arrays.asList(given).subList(0, axes));
        if (axes == 1) {
            row.add(second);
        }
    }

    /** An operand's components in full registers. */
    private Operand[] operands(Intrinsic access, Role role, boolean real) {
        Operand[] words = values.words(access, role).clone();
        for (int i = 0; access.operand(role).bitSize() == Short.SIZE && i < words.length; i++) {
            words[i] = real
                    ? emit.convert(DataType.F16, DataType.F32, words[i])
                    : integers.resize(words[i], Short.SIZE, Integer.SIZE, true);
        }
        return words;
    }

    private DataType type(Intrinsic access, int bitSize) {
        if (bitSize != Short.SIZE && bitSize != Integer.SIZE) {
            throw access.error(selection.chip().target() + " does not support " + bitSize + "-bit texels");
        }
        BaseType base =
                access.has(Role.REFERENCE) ? BaseType.FLOAT : access.image().sampled();
        return base == BaseType.FLOAT
                ? Operations.real(bitSize)
                : base == BaseType.INT ? Operations.signed(bitSize) : Emitter.unsigned(bitSize);
    }

    private Ir3Instruction texture(Ir3Op op, DataType type, int wanted) {
        int mask = Math.max(wanted, 1);
        RegisterClass shape =
                Files.vector(Files.scalar(type.bitSize()), Integer.SIZE - Integer.numberOfLeadingZeros(mask));
        return new Ir3Instruction(op, emit.newValue(shape))
                .set(Texture.FULL, true)
                .set(Texture.TYPE, type)
                .set(Texture.WRITE_MASK, mask);
    }

    /** Adds an instruction and gives its four channels, of which those that it does not write are zero. */
    private Operand[] channels(Ir3Instruction instruction, Intrinsic read) {
        RegisterClass element =
                Files.scalar(DataType.in(Texture.TYPE, instruction.word()).bitSize());
        Operand[] written = emit.parts(descriptors.addTexture(instruction, read).value(), element);
        int mask = Texture.WRITE_MASK.get(instruction.word());
        Operand[] channels = new Operand[4];
        Arrays.setAll(channels, i -> (mask >> i & 1) != 0 ? written[i] : new Constant(0, element.bits()));
        return channels;
    }

    /** Selects a question about an image's size, levels or samples. */
    void query(Intrinsic query) {
        Type.Image image = query.image();
        if (!query.is(IntrinsicOp.IMAGE_SIZE)) {
            int channel = query.is(IntrinsicOp.IMAGE_LEVELS) ? 2 : 3;
            values.define(query, channels(texture(Ir3Op.GETINFO, DataType.U32, 1 << channel), query)[channel]);
        } else if (image.dimension() == Type.Dimension.BUFFER) {
            values.define(query, channels(texture(Ir3Op.GETBUF, DataType.U32, 1), query)[0]);
        } else {
            // The fourth channel is the number of layers, whatever the level.
            int layers = image.arrayed() ? query.width() - 1 : query.width();
            int used = query.usedComponents();
            Operand level = query.has(Role.LOD) ? operands(query, Role.LOD, false)[0] : Emitter.ZERO;
            Ir3Instruction size = texture(Ir3Op.GETSIZE, DataType.U32, (used & ~(1 << layers)) | (used >> layers) << 3)
                    .operand(Texture.COORDINATES, emit.register(level))
                    .set(Texture.THREE_DIMENSIONS, image.dimension().coordinates() == 3)
                    .set(Texture.ARRAY, image.arrayed());
            Operand[] channels = channels(size, query);
            channels[layers] = channels[3];
            values.define(query, Arrays.copyOf(channels, query.width()));
        }
    }

    void load(Intrinsic load) {
        RegisterClass element = Files.scalar(load.bitSize());
        int count = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(load.usedComponents()));
        Value texel = emit.newValue(Files.vector(element, count));
        addAccess(new Ir3Instruction(Ir3Op.LDIB_B, texel), load, type(load, load.bitSize()), count);
        Operand[] channels = Arrays.copyOf(emit.parts(texel, element), load.width());
        Arrays.fill(channels, count, channels.length, new Constant(0, element.bits()));
        values.define(load, channels);
    }

    void store(Intrinsic store) {
        Operand[] data = values.words(store, Role.DATA);
        DataType type = type(store, store.operand(Role.DATA).bitSize());
        int count = Math.min(data.length, store.image().channels());
        Value texel = emit.vector(Arrays.copyOf(data, count));
        addAccess(new Ir3Instruction(Ir3Op.STIB_B).operand(Common.DESTINATION, texel), store, type, count);
    }

    void atomic(Intrinsic atomic) {
        memory.atomic(atomic, (op, data) -> {
            Ir3Instruction update = memory.byDescriptor(op, data);
            addAccess(update, atomic, MemoryAccesses.type(op), 1);
            return emit.parts(update.value(), FULL)[0];
        });
    }

    private void addAccess(Ir3Instruction instruction, Intrinsic access, DataType type, int count) {
        if (access.has(Role.SAMPLE)) {
            throw access.error(selection.chip().target() + " does not support multisampled storage images");
        }
        Operand[] coordinates = operands(access, Role.COORDINATE, false);
        instruction
                .set(Memory.TYPED, true)
                .set(Memory.TYPE, type)
                .set(Memory.COMPONENTS, count - 1)
                .set(Memory.DIMENSIONS, coordinates.length - 1)
                .operand(Memory.OPERAND, emit.sharedVector(List.of(coordinates)));
        descriptors.addAccess(MemoryAccesses.ordered(instruction, access), access, access.is(IntrinsicOp.IMAGE_ATOMIC));
    }
}
