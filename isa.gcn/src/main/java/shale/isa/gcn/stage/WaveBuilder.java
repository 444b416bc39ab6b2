package shale.isa.gcn.stage;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.StageSettings.ColourFormat;

/**
 * What a backend offers to the code that follows the ABI: arithmetic, and the hardware's ways in and out of a stage.
 *
 * @param <V> the backend's handle of a 32-bit value or of a condition
 */
public abstract class WaveBuilder<V> {
    private final Shader shader;
    private final Chip chip;

    protected WaveBuilder(Shader shader, Chip chip) {
        this.shader = shader;
        this.chip = chip;
    }

    public final Shader shader() {
        return shader;
    }

    public final Chip chip() {
        return chip;
    }

    /** The components of an IR value. */
    public abstract List<V> components(Value value);

    public abstract void define(Value value, List<V> components);

    /** Defines an IR boolean of any size. */
    public abstract void defineCondition(Value value, V condition);

    public abstract V constant(int bits);

    /** The bits of a value, if it is a constant. */
    public abstract OptionalInt bits(V value);

    /** A 32-bit operation that the target has. Comparisons give conditions, and {@code ffma} need not be fused. */
    protected abstract V operation(Op op, List<V> operands);

    /** Converts by {@code f2f}, {@code i2i} or {@code u2u}. */
    public abstract V resize(Op op, int from, int to, V value);

    /** The values that a key stands for, which are made again unless the backend still has them. */
    public abstract List<V> shared(Object key, Supplier<List<V>> maker);

    public abstract V argument(Argument.Kind kind, int index);

    /** A VGPR at the start of the wave, of which only the low bits can be set. Each is asked for once. */
    public abstract V input(int register, int bits);

    /** The condition that a lane is a helper by now. */
    public abstract V helpers();

    /** The change of a float along x (axis 0) or y (axis 1) of the quad. */
    public abstract V derivative(V value, int axis);

    /** One channel of an attribute at some barycentrics or, given none, at the provoking vertex. */
    public abstract V interpolate(int attribute, int channel, List<V> barycentrics);

    /** Channels of an element of the vertex buffer: converted from a format or, given none, whole words. */
    public abstract List<V> fetchVertex(V index, int offset, int channels, @Nullable BufferFormat format);

    /** Where in its pixel a sample lies. */
    public abstract List<V> samplePosition(V sample);

    /** Two channels of a colour in one register, for a 16-bit format. */
    public abstract V pack(ColourFormat format, V low, V high);

    public abstract void export(Export<V> export);

    /** The face that a direction selects, its components along that face, and twice the one across it. */
    public abstract List<V> cube(List<V> direction);

    /** The words of the descriptor of an access's buffer or image. */
    public abstract List<V> descriptor(Intrinsic access);

    /** Runs an image instruction that reads, which gives one value for each channel of the mask, or a gather's four. */
    public abstract List<V> readImage(Intrinsic access, Opcode opcode, List<V> address, int channels);

    /** The first channels of an element of a texel buffer. */
    public abstract List<V> readTexelBuffer(Intrinsic access, V index, int channels);

    /** Stores four channels in an image or a texel buffer. */
    public abstract void writeImage(Intrinsic store, List<V> address, List<V> texel);

    /** Defines an atomic on an image or a texel buffer. */
    public abstract void updateImage(Intrinsic atomic, List<V> address);

    public final V of(Intrinsic intrinsic, Role role) {
        return components(intrinsic.operand(role)).get(0);
    }

    public final void defineScalar(Value value, V scalar) {
        define(value, List.of(scalar));
    }

    public final V real(double value) {
        return constant(Float.floatToRawIntBits((float) value));
    }

    public final boolean isZero(V value) {
        return bits(value).orElse(1) == 0;
    }

    public final V apply(Op op, V a) {
        return folded(op, List.of(a));
    }

    public final V apply(Op op, V a, V b) {
        return folded(op, List.of(a, b));
    }

    public final V apply(Op op, V a, V b, V c) {
        return folded(op, List.of(a, b, c));
    }

    /** Some bits of a word, zero-extended. */
    public final V field(V word, int offset, int width) {
        return apply(Op.UBFE, word, constant(offset), constant(width));
    }

    /** {@code high << count | low}. */
    public final V shiftOr(V high, int count, V low) {
        return apply(Op.IOR, apply(Op.ISHL, high, constant(count)), low);
    }

    private V folded(Op op, List<V> operands) {
        long[] inputs = new long[3];
        for (int i = 0; i < operands.size(); i++) {
            OptionalInt bits = bits(operands.get(i));
            if (bits.isEmpty() || op.result().base() == BaseType.BOOL) {
                return operation(op, operands);
            }
            inputs[i] = Integer.toUnsignedLong(bits.getAsInt());
        }
        Arithmetic math = new Arithmetic(Integer.SIZE, Integer.SIZE, shader.floatModes());
        return constant((int) op.evaluate(math, inputs[0], inputs[1], inputs[2], 0));
    }
}
