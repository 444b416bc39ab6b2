package shale.backend.gcn.select;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.FloatOpcodes;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.memory.Descriptors;
import shale.backend.gcn.select.memory.MemoryAccesses;
import shale.backend.gcn.select.subgroup.Quads;
import shale.ir.api.Intrinsic;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.StageSettings.ColourFormat;
import shale.isa.gcn.stage.Export;
import shale.isa.gcn.stage.WaveBuilder;

/** Gives the code that follows the ABI its instructions. A condition is a lane mask. */
final class MachineWave extends WaveBuilder<Operand> {
    /** The operand of v_interp_mov_f32 that names the provoking vertex's value. */
    private static final int PROVOKING_VERTEX = 2;

    private static final Opcode[] CONVERTING_LOADS = {
        Opcode.TBUFFER_LOAD_FORMAT_X,
        Opcode.TBUFFER_LOAD_FORMAT_XY,
        Opcode.TBUFFER_LOAD_FORMAT_XYZ,
        Opcode.TBUFFER_LOAD_FORMAT_XYZW
    };
    private static final Opcode[] WORD_LOADS = {
        Opcode.BUFFER_LOAD_DWORD, Opcode.BUFFER_LOAD_DWORDX2, Opcode.BUFFER_LOAD_DWORDX3, Opcode.BUFFER_LOAD_DWORDX4
    };

    private final Selection selection;
    private final Emitter emit;
    private final Operations operations;
    private final Descriptors descriptors;
    private final MemoryAccesses memory;
    private final ImageInstructions images;

    MachineWave(
            Selection selection,
            Operations operations,
            Descriptors descriptors,
            MemoryAccesses memory,
            ImageInstructions images) {
        super(selection.shader(), selection.emit().chip());
        this.selection = selection;
        emit = selection.emit();
        this.operations = operations;
        this.descriptors = descriptors;
        this.memory = memory;
        this.images = images;
    }

    private static Operand[] array(List<Operand> operands) {
        return operands.toArray(new Operand[0]);
    }

    private List<Operand> words(Operand operand) {
        return Arrays.asList(emit.words(operand));
    }

    @Override
    public List<Operand> components(Value value) {
        return Arrays.asList(selection.values().components(value));
    }

    @Override
    public void define(Value value, List<Operand> components) {
        selection.values().define(value, array(components));
    }

    @Override
    public void defineCondition(Value value, Operand condition) {
        operations.booleans().define(value, condition);
    }

    @Override
    public Operand constant(int bits) {
        return Literals.of(bits);
    }

    @Override
    public OptionalInt bits(Operand value) {
        return Literals.isConstant(value) ? OptionalInt.of((int) Literals.bits(value)) : OptionalInt.empty();
    }

    @Override
    protected Operand operation(Op op, List<Operand> operands) {
        Operand a = operands.get(0);
        return switch (op) {
            case FNEG -> selection.signs().negate(a, Integer.SIZE);
            case FABS -> selection.signs().absolute(a, Integer.SIZE);
            case FFMA -> emit.vector(Opcode.V_MAD_F32, array(operands));
            case F2I -> emit.vector(Opcode.V_CVT_I32_F32, a);
            case I2F -> emit.vector(Opcode.V_CVT_F32_I32, a);
            case INE -> emit.vector(Opcode.V_CMP_NE_U32, array(operands));
            case BCSEL -> emit.select(a, operands.get(1), operands.get(2));
            case FIND_LSB -> operations.integers().unary(op, Integer.SIZE, a);
            case UBFE, IBFE -> operations.integers().ternary(op, a, operands.get(1), operands.get(2));
            default ->
                op.operand(0).base() == BaseType.FLOAT
                        ? emit.vector(FloatOpcodes.of(op, Integer.SIZE), array(operands))
                        : operations.binary(op, Integer.SIZE, a, operands.get(1));
        };
    }

    @Override
    public Operand resize(Op op, int from, int to, Operand value) {
        if (op == Op.F2F) {
            return emit.vector(to > from ? Opcode.V_CVT_F32_F16 : Opcode.V_CVT_F16_F32, value);
        }
        return selection.fields().extend(value, from, op == Op.I2I);
    }

    @Override
    public List<Operand> shared(Object key, Supplier<List<Operand>> maker) {
        return words(emit.reuse().get(key, () -> emit.join(array(maker.get()))));
    }

    @Override
    public Operand argument(Argument.Kind kind, int index) {
        return selection.inputs().get(kind, index);
    }

    @Override
    public Operand input(int register, int bits) {
        return selection.fields().extended(emit.builder().input(Registers.vgpr(1), register), bits, false);
    }

    @Override
    public Operand helpers() {
        return emit.scalar(Opcode.S_NOT_B64, selection.flow().liveLanes());
    }

    @Override
    public Operand derivative(Operand value, int axis) {
        return new Quads(emit, operations).derivative(value, Integer.SIZE, axis, false);
    }

    @Override
    public Operand interpolate(int attribute, int channel, List<Operand> barycentrics) {
        if (barycentrics.isEmpty()) {
            return interpolation(Opcode.V_INTERP_MOV_F32, attribute, channel)
                    .set(Field.IMMEDIATE, PROVOKING_VERTEX)
                    .value();
        }
        Operand partial = interpolation(Opcode.V_INTERP_P1_F32, attribute, channel, barycentrics.get(0))
                .value();
        return interpolation(Opcode.V_INTERP_P2_F32, attribute, channel, barycentrics.get(1), partial)
                .value();
    }

    private GcnInstruction interpolation(Opcode opcode, int attribute, int channel, Operand... sources) {
        return emit.builder()
                .emit(opcode, sources)
                .set(Field.ATTRIBUTE, attribute)
                .set(Field.CHANNEL, channel);
    }

    @Override
    public List<Operand> fetchVertex(Operand index, int offset, int channels, @Nullable BufferFormat format) {
        Opcode opcode = (format == null ? WORD_LOADS : CONVERTING_LOADS)[channels - 1];
        GcnInstruction load = emit.builder()
                .emit(opcode, index, GcnInstruction.ABSENT, descriptors.vertexBuffer(), Literals.ZERO)
                .set(Field.INDEXED, true)
                .set(Field.IMMEDIATE, offset)
                .reorderable();
        if (format != null) {
            load.set(Field.DATA_FORMAT, format.data()).set(Field.NUMBER_FORMAT, format.number());
        }
        return words(load.value());
    }

    @Override
    public List<Operand> samplePosition(Operand sample) {
        return Arrays.asList(memory.samplePosition(sample));
    }

    @Override
    public Operand pack(ColourFormat format, Operand low, Operand high) {
        Opcode packer = switch (format) {
            case UNORM16 -> Opcode.V_CVT_PKNORM_U16_F32;
            case SNORM16 -> Opcode.V_CVT_PKNORM_I16_F32;
            case UINT16 -> Opcode.V_CVT_PK_U16_U32;
            case SINT16 -> Opcode.V_CVT_PK_I16_I32;
            default -> Opcode.V_CVT_PKRTZ_F16_F32;
        };
        return emit.vector(packer, low, high);
    }

    @Override
    public void export(Export<Operand> export) {
        Operand[] sources = new Operand[Field.SOURCES];
        for (int i = 0; i < sources.length; i++) {
            Operand source = export.sources().get(i);
            sources[i] = source == null ? GcnInstruction.ABSENT : emit.toVector(source);
        }
        emit.builder()
                .emitEffect(Opcode.EXP, sources)
                .set(Field.TARGET, export.target())
                .set(Field.MASK, export.mask())
                .set(Field.COMPRESSED, export.compressed())
                .set(Field.DONE, export.done())
                .set(Field.VALID_MASK, export.hasValidMask());
    }

    @Override
    public List<Operand> cube(List<Operand> direction) {
        Operand[] sources = array(direction);
        return List.of(
                emit.vector(Opcode.V_CUBEID_F32, sources),
                emit.vector(Opcode.V_CUBESC_F32, sources),
                emit.vector(Opcode.V_CUBETC_F32, sources),
                emit.vector(Opcode.V_CUBEMA_F32, sources));
    }

    @Override
    public List<Operand> descriptor(Intrinsic access) {
        return words(descriptors.resource(access));
    }

    @Override
    public List<Operand> readImage(Intrinsic access, Opcode opcode, List<Operand> address, int channels) {
        return words(images.read(access, opcode, address, channels));
    }

    @Override
    public List<Operand> readTexelBuffer(Intrinsic access, Operand index, int channels) {
        return words(images.readBuffer(access, index, channels));
    }

    @Override
    public void writeImage(Intrinsic store, List<Operand> address, List<Operand> texel) {
        images.store(store, address, texel);
    }

    @Override
    public void updateImage(Intrinsic atomic, List<Operand> address) {
        images.atomic(atomic, address);
    }
}
