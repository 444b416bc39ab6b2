package shale.ir.api;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/** Makes instructions at a cursor, with a current source position and current {@link Operation} flags. */
public class Builder {
    private final Shader shader;
    private Block block;
    private @Nullable Instruction anchor;
    private long position;
    private int flags;

    /** Starts at the end of the shader. */
    public Builder(Shader shader) {
        this.shader = shader;
        block = shader.body();
    }

    public final Shader shader() {
        return shader;
    }

    /** Moves to before an instruction, and takes its position and flags, as a replacement for it should. */
    public final Builder before(Instruction instruction) {
        block = instruction.block();
        anchor = instruction instanceof Jump ? null : instruction;
        position = instruction.position();
        flags = instruction instanceof Operation operation ? operation.flags() : 0;
        return this;
    }

    /** Moves to just after an instruction, and takes its position. */
    public final Builder after(Instruction instruction) {
        before(Objects.requireNonNull(instruction.next()));
        position = instruction.position();
        flags = 0;
        return this;
    }

    /** Moves to before a block's terminator. */
    public final Builder atEnd(Block target) {
        block = target;
        anchor = null;
        return this;
    }

    /** The instruction that new ones go before. */
    public final Instruction cursor() {
        return anchor == null ? block.terminator() : anchor;
    }

    public final long position() {
        return position;
    }

    public final void setPosition(long sourcePosition) {
        position = sourcePosition;
    }

    public final int flags() {
        return flags;
    }

    public final void setFlags(int operationFlags) {
        flags = operationFlags;
    }

    /** Inserts a new instruction at the cursor. */
    public final <T extends Instruction> T insert(T instruction) {
        instruction.setPosition(position);
        instruction.insertBefore(cursor());
        return instruction;
    }

    /** Inserts a new instruction. A subclass may return an equivalent one that is already there. */
    protected Instruction intern(Instruction instruction) {
        return insert(instruction);
    }

    public final Constant int32(long value) {
        return shader.constant(32, value);
    }

    public final Constant bool(boolean value) {
        return shader.constant(shader.booleanSize(), value ? -1 : 0);
    }

    /** An integer in every component of a constant of another value's size and width. */
    public final Constant integerLike(Value shape, long value) {
        long[] components = new long[shape.width()];
        Arrays.fill(components, value);
        return shader.constant(shape.bitSize(), components);
    }

    /** A float in every component of a constant of another value's size and width. */
    public final Constant floatLike(Value shape, double value) {
        return integerLike(shape, Floats.bits(value, shape.bitSize()));
    }

    /**
     * Applies an opcode whose result size follows from it or from its operands. A comparison gives a boolean of the
     * shader's size. Beside a vector, a scalar operand of a per-component opcode is repeated.
     */
    public final Value op(Opcode opcode, Value... operands) {
        OperandType result = opcode.result();
        if (result.isFree() && result.base() != BaseType.BOOL) {
            throw new IllegalArgumentException(opcode.mnemonic() + " needs a result size");
        }
        int bitSize = result.tied()
                ? operands[opcode.sizingOperand()].bitSize()
                : result.isFixed() ? result.sizes() : shader.booleanSize();
        return op(opcode, bitSize, operands);
    }

    /** Applies an opcode with the given result size, as conversions need. */
    public final Value op(Opcode opcode, int bitSize, Value... operands) {
        return operation(opcode, bitSize, opcode.isPerComponent() ? equalWidths(operands) : operands);
    }

    /** Makes an operation. A subclass may return any value that equals it. */
    protected Value operation(Opcode opcode, int bitSize, Value[] operands) {
        return intern(new Operation(shader, opcode, bitSize, opcode == Op.VEC ? 0 : flags, operands));
    }

    private Value[] equalWidths(Value[] operands) {
        int width = 1;
        for (Value operand : operands) {
            width = Math.max(width, operand.width());
        }
        if (width == 1) {
            return operands;
        }
        Value[] widened = operands.clone();
        for (int i = 0; i < widened.length; i++) {
            widened[i] = widened[i].width() == 1 ? splat(widened[i], width) : widened[i];
        }
        return widened;
    }

    /** A vector of scalars, or the scalar itself if there is one. */
    public final Value vector(Value... scalars) {
        if (scalars.length == 1) {
            return scalars[0];
        }
        int bitSize = scalars[0].bitSize();
        Constant constant = Operation.fold(shader, Op.VEC, bitSize, scalars);
        return constant != null ? constant : operation(Op.VEC, bitSize, scalars);
    }

    public final Value splat(Value scalar, int width) {
        return swizzle(scalar, new int[width]);
    }

    /** One component, taken from where it was made if that is known. */
    public final Value component(Value vector, int index) {
        if (vector.width() == 1) {
            return vector;
        }
        if (vector instanceof Operation operation && operation.is(Op.VEC)) {
            return operation.operand(index);
        }
        return swizzle(vector, index);
    }

    public final Value[] components(Value vector) {
        Value[] scalars = new Value[vector.width()];
        for (int i = 0; i < scalars.length; i++) {
            scalars[i] = component(vector, i);
        }
        return scalars;
    }

    /** Chosen components. It sees through constants, vectors and other swizzles, so it may insert nothing. */
    public final Value swizzle(Value source, int... components) {
        if (isIdentity(components, source.width())) {
            return source;
        }
        if (source instanceof Swizzle inner) {
            int[] composed = new int[components.length];
            Arrays.setAll(composed, i -> inner.component(components[i]));
            return swizzle(inner.source(), composed);
        }
        if (source instanceof Undefined) {
            return shader.undefined(source.bitSize(), components.length);
        }
        if (source instanceof Constant constant) {
            long[] chosen = new long[components.length];
            Arrays.setAll(chosen, i -> constant.bits(components[i]));
            return shader.constant(source.bitSize(), chosen);
        }
        if (source instanceof Operation operation && operation.is(Op.VEC)) {
            Value[] chosen = new Value[components.length];
            Arrays.setAll(chosen, i -> operation.operand(components[i]));
            return vector(chosen);
        }
        return intern(new Swizzle(shader, source, components));
    }

    private static boolean isIdentity(int[] components, int width) {
        for (int i = 0; i < components.length; i++) {
            if (components[i] != i) {
                return false;
            }
        }
        return components.length == width;
    }

    /** The same bits in components of another size, the first component lowest. */
    public final Value bitcast(Value value, int bitSize) {
        return vector(bitcast(components(value), bitSize));
    }

    /** The same bits in scalars of another size, the first one lowest. There may be any number of them. */
    public final Value[] bitcast(Value[] scalars, int bitSize) {
        Value[] parts = scalars;
        while (parts[0].bitSize() > bitSize) {
            Value[] halves = new Value[parts.length * 2];
            for (int i = 0; i < halves.length; i++) {
                halves[i] = half(parts[i / 2], i % 2 == 1);
            }
            parts = halves;
        }
        while (parts[0].bitSize() < bitSize) {
            Value[] pairs = new Value[parts.length / 2];
            for (int i = 0; i < pairs.length; i++) {
                pairs[i] = pair(parts[2 * i], parts[2 * i + 1]);
            }
            parts = pairs;
        }
        return parts;
    }

    private Value half(Value whole, boolean high) {
        return switch (whole.bitSize()) {
            case 64 -> op(high ? Op.UNPACK_64_2X32_SPLIT_Y : Op.UNPACK_64_2X32_SPLIT_X, whole);
            case 32 -> op(high ? Op.UNPACK_32_2X16_SPLIT_Y : Op.UNPACK_32_2X16_SPLIT_X, whole);
            default -> op(Op.U2U, 8, high ? op(Op.USHR, whole, int32(8)) : whole);
        };
    }

    private Value pair(Value low, Value high) {
        return switch (low.bitSize()) {
            case 32 -> op(Op.PACK_64_2X32_SPLIT, low, high);
            case 16 -> op(Op.PACK_32_2X16_SPLIT, low, high);
            default -> op(Op.IOR, op(Op.U2U, 16, low), op(Op.ISHL, op(Op.U2U, 16, high), int32(8)));
        };
    }

    public final Value specValue(SpecExpression expression) {
        return expression instanceof SpecExpression.Literal literal
                ? shader.constant(literal.bitSize(), literal.bits())
                : intern(new SpecValue(shader, expression));
    }

    /** Finishes an intrinsic that has a result. */
    public final Intrinsic emit(Intrinsic.Draft draft, int bitSize, int width) {
        return (Intrinsic) intern(new Intrinsic(shader, draft, bitSize, width));
    }

    /** Finishes an intrinsic that has no result. */
    public final Intrinsic emit(Intrinsic.Draft draft) {
        return emit(draft, 0, 0);
    }

    public final Value builtIn(BuiltIn input, int component) {
        Intrinsic.Draft draft = Intrinsic.of(IntrinsicOp.LOAD_BUILT_IN)
                .with(Attribute.BUILT_IN, input)
                .with(Attribute.COMPONENT, component);
        return emit(draft, input.base() == BaseType.BOOL ? shader.booleanSize() : 32, 1);
    }

    /** One descriptor of a variable; the index is 0 unless it is an array. */
    public final Intrinsic resource(Variable variable, Value index, boolean nonUniform) {
        Intrinsic.Draft draft = Intrinsic.of(IntrinsicOp.RESOURCE)
                .with(variable)
                .with(Role.INDEX, index)
                .with(Attribute.NON_UNIFORM, nonUniform ? 1 : 0);
        return emit(draft, 32, 1);
    }

    /** The start of a path into a variable; for a buffer, into its first descriptor. */
    public final Deref deref(Variable variable) {
        return variable.space().isBuffer()
                ? deref(resource(variable, int32(0), false))
                : link(new Deref.Root(variable), variable.type());
    }

    /** The start of a path into the buffer that a resource names. */
    public final Deref deref(Intrinsic resource) {
        return link(new Deref.Root(resource.variable()), resource.variable().type(), resource);
    }

    public final Deref member(Deref parent, int index) {
        Deref.Member member = new Deref.Member(index);
        return link(member, Deref.typeAfter(member, parent.type()), parent);
    }

    public final Deref element(Deref parent, Value index) {
        return link(Deref.ELEMENT, parent.type().element(), parent, index);
    }

    public final Deref step(Deref cast, Value index) {
        return link(Deref.STEP, cast.type(), cast, index);
    }

    public final Deref cast(Value pointer, Type type, Deref.Cast cast) {
        return link(cast, type, pointer);
    }

    private Deref link(Deref.Link link, Type type, Value... operands) {
        return (Deref) intern(new Deref(shader, link, type, operands));
    }

    /** Reads a vector or scalar, with the {@link Access} flags of its path. */
    public final Intrinsic load(Deref source) {
        Type.Vector type = (Type.Vector) source.type();
        return emit(access(IntrinsicOp.LOAD_DEREF, source), type.bitSize(), type.width());
    }

    public final Intrinsic store(Deref destination, Value data) {
        return store(destination, data, (1 << data.width()) - 1);
    }

    public final Intrinsic store(Deref destination, Value data, int writeMask) {
        return emit(access(IntrinsicOp.STORE_DEREF, destination)
                .with(Role.DATA, data)
                .with(Attribute.WRITE_MASK, writeMask));
    }

    /** Starts an access through a deref, with the {@link Access} flags of its variable and of the members on its path. */
    public static Intrinsic.Draft access(IntrinsicOp op, Deref deref) {
        int access = 0;
        for (Deref link = deref; link != null; link = link.parent()) {
            if (link.link() instanceof Deref.Root root) {
                access |= root.variable().flags() & Access.ALL;
            } else if (link.link() instanceof Deref.Member member
                    && Objects.requireNonNull(link.parent()).type() instanceof Type.Struct struct) {
                access |= struct.members().get(member.index()).access();
            }
        }
        return Intrinsic.of(op).with(Role.DEREF, deref).with(Attribute.ACCESS, access);
    }
}
