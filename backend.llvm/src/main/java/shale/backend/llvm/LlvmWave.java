package shale.backend.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings.ColourFormat;
import shale.isa.gcn.stage.Export;
import shale.isa.gcn.stage.WaveBuilder;

/** Gives the code that follows the ABI its intrinsics. A condition is an {@code i1}. */
final class LlvmWave extends WaveBuilder<Term> {
    private static final Term PROVOKING_VERTEX = Term.word(2);
    private static final int NUMBER_FORMAT_SHIFT = 4;
    private static final LlvmType SHORT_PAIR = LlvmType.integer(Short.SIZE).times(2);

    private final Body body;
    private final Terms terms;
    private final Operations operations;
    private final Descriptors descriptors;
    private final Images images;

    LlvmWave(Shader shader, Chip chip, Body body, Terms terms, Descriptors descriptors) {
        super(shader, chip);
        this.body = body;
        this.terms = terms;
        this.descriptors = descriptors;
        operations = new Operations(body, shader.floatModes());
        images = new Images(body, terms, descriptors, chip);
    }

    @Override
    public List<Term> components(Value value) {
        return terms.components(value);
    }

    @Override
    public void define(Value value, List<Term> components) {
        terms.define(value, components);
    }

    @Override
    public void defineCondition(Value value, Term condition) {
        terms.defineCondition(value, condition);
    }

    @Override
    public Term constant(int bits) {
        return Term.word(bits);
    }

    @Override
    public OptionalInt bits(Term value) {
        return value instanceof Term.Literal literal ? OptionalInt.of((int) literal.bits()) : OptionalInt.empty();
    }

    @Override
    protected Term operation(Op op, List<Term> operands) {
        return operations.apply(op, op.result().base() == BaseType.BOOL ? 1 : Integer.SIZE, false, operands);
    }

    @Override
    public Term resize(Op op, int from, int to, Term value) {
        return operations.apply(op, to, false, List.of(value));
    }

    /** LLVM merges what is computed twice. */
    @Override
    public List<Term> shared(Object key, Supplier<List<Term>> maker) {
        return maker.get();
    }

    @Override
    public Term argument(Kind kind, int index) {
        return descriptors.argument(kind, index);
    }

    @Override
    public Term input(int register, int bits) {
        return EntryPoint.input(register);
    }

    @Override
    public Term helpers() {
        return body.not(body.call(LlvmType.BOOLEAN, "amdgcn.live.mask"));
    }

    @Override
    public Term derivative(Term value, int axis) {
        return new Subgroups(body, terms, operations).derivative(value, axis, false);
    }

    @Override
    public Term interpolate(int attribute, int channel, List<Term> barycentrics) {
        List<Term> place = List.of(Term.word(channel), Term.word(attribute), argument(Kind.PRIMITIVE_MASK, 0));
        if (barycentrics.isEmpty()) {
            return interpolation("mov", place, PROVOKING_VERTEX);
        }
        Term partial = interpolation("p1", place, body.asFloat(barycentrics.get(0)));
        return interpolation("p2", place, partial, body.asFloat(barycentrics.get(1)));
    }

    private Term interpolation(String step, List<Term> place, Term... first) {
        List<Term> arguments = new ArrayList<>(List.of(first));
        arguments.addAll(place);
        return body.call(LlvmType.FLOAT, "", "amdgcn.interp." + step, arguments);
    }

    @Override
    public List<Term> fetchVertex(Term index, int offset, int channels, @Nullable BufferFormat format) {
        LlvmType type = LlvmType.WORD.times(channels);
        List<Term> arguments =
                new ArrayList<>(List.of(descriptors.vertexBuffer(), index, Term.word(offset), Term.ZERO));
        if (format != null) {
            arguments.add(Term.word(format.data() | format.number() << NUMBER_FORMAT_SHIFT));
        }
        arguments.add(Term.ZERO);
        String name = format == null ? "amdgcn.struct.buffer.load" : "amdgcn.struct.tbuffer.load";
        return body.elements(body.call(type, "", name + type.suffix(), arguments));
    }

    @Override
    public List<Term> samplePosition(Term sample) {
        Term offset = apply(Op.IMUL, apply(Op.UMIN, sample, constant(Launch.MAX_SAMPLES - 1)), constant(Long.BYTES));
        return body.elements(descriptors.load(descriptors.pointer(Kind.SAMPLE_POSITIONS, 0), offset, 2));
    }

    @Override
    public Term pack(ColourFormat format, Term low, Term high) {
        String name = switch (format) {
            case UNORM16 -> "pknorm.u16";
            case SNORM16 -> "pknorm.i16";
            case UINT16 -> "pk.u16";
            case SINT16 -> "pk.i16";
            default -> "pkrtz";
        };
        LlvmType source =
                format == ColourFormat.UINT16 || format == ColourFormat.SINT16 ? LlvmType.WORD : LlvmType.FLOAT;
        LlvmType pair =
                format == ColourFormat.FLOAT16 ? LlvmType.real(Short.SIZE).times(2) : SHORT_PAIR;
        return body.call(pair, "amdgcn.cvt." + name, body.view(low, source), body.view(high, source));
    }

    @Override
    public void export(Export<Term> export) {
        LlvmType type = export.compressed() ? SHORT_PAIR : LlvmType.FLOAT;
        List<Term> arguments = new ArrayList<>(List.of(Term.word(export.target()), Term.word(export.mask())));
        for (int i = 0; i < (export.compressed() ? 2 : Field.SOURCES); i++) {
            arguments.add(body.view(export.sources().getOrDefault(i, new Term.Named(type, "poison")), type));
        }
        Collections.addAll(arguments, Term.flag(export.done()), Term.flag(export.hasValidMask()));
        body.run((export.compressed() ? "amdgcn.exp.compr" : "amdgcn.exp") + type.suffix(), arguments);
    }

    @Override
    public List<Term> cube(List<Term> direction) {
        List<Term> axes = direction.stream().map(body::asFloat).toList();
        return Stream.of("id", "sc", "tc", "ma")
                .map(part -> body.call(LlvmType.FLOAT, "", "amdgcn.cube" + part, axes))
                .toList();
    }

    @Override
    public List<Term> descriptor(Intrinsic access) {
        return body.elements(descriptors.resource(access));
    }

    @Override
    public List<Term> readImage(Intrinsic access, Opcode opcode, List<Term> address, int channels) {
        return images.read(access, opcode, address, channels);
    }

    @Override
    public List<Term> readTexelBuffer(Intrinsic access, Term index, int channels) {
        return images.readBuffer(access, index, channels);
    }

    @Override
    public void writeImage(Intrinsic store, List<Term> address, List<Term> texel) {
        images.store(store, address, texel);
    }

    @Override
    public void updateImage(Intrinsic atomic, List<Term> address) {
        images.atomic(atomic, address);
    }
}
