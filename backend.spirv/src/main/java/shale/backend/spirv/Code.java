package shale.backend.spirv;

import java.util.Arrays;
import java.util.stream.IntStream;
import shale.ir.api.Operation;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.GlslStd;
import shale.isa.spirv.Spv;

/** Emits typed instructions into the function or, for specialization constants, among the globals. */
final class Code {
    final Module module;
    final Constants constants;

    private final boolean specializing;
    private int flags;

    Code(Module module, Constants constants, boolean specializing) {
        this.module = module;
        this.constants = constants;
        this.specializing = specializing;
    }

    /** Sets the {@link Operation} flags that results are decorated with. */
    void setFlags(int operationFlags) {
        flags = operationFlags;
    }

    /** Emits an instruction whose result has any type. */
    int raw(Spv opcode, int type, int... operands) {
        if (!specializing) {
            return module.define(module.code, opcode, type, operands);
        }
        if (opcode == Spv.ExtInst) {
            throw new Unsupported("a built-in function in a specialized size");
        }
        return module.define(module.globals, Spv.SpecConstantOp, type, prefixed(operands, opcode.number()));
    }

    Typed emit(Spv opcode, BaseType base, int bitSize, int width, int... operands) {
        boolean converts = opcode == Spv.FConvert || opcode == Spv.UConvert || opcode == Spv.SConvert;
        int id = raw(
                opcode,
                converts ? constants.storedType(base, bitSize, width) : constants.type(base, bitSize, width),
                operands);
        if ((flags & Operation.EXACT) != 0 && base == BaseType.FLOAT && opcode != Spv.Bitcast) {
            module.decorate(id, Decoration.NoContraction);
        }
        if ((flags & Operation.RELAXED) != 0 && bitSize == 32 && opcode != Spv.Bitcast) {
            module.decorate(id, Decoration.RelaxedPrecision);
        }
        return new Typed(id, base, bitSize, width);
    }

    Typed emit(GlslStd instruction, BaseType base, int bitSize, int width, int... operands) {
        return emit(
                Spv.ExtInst,
                base,
                bitSize,
                width,
                prefixed(operands, module.instructionSet(GlslStd.SET), instruction.number()));
    }

    static int[] prefixed(int[] operands, int... prefix) {
        int[] all = Arrays.copyOf(prefix, prefix.length + operands.length);
        System.arraycopy(operands, 0, all, prefix.length, operands.length);
        return all;
    }

    /** The id of a value as the given base type. */
    int as(BaseType base, Typed value) {
        long[] bits = value.bits();
        if (bits != null) {
            return constants.of(base, base == BaseType.BOOL ? 1 : value.bitSize(), bits);
        }
        if (value.base() == base) {
            return value.id();
        }
        if (base == BaseType.BOOL) {
            return emit(Spv.INotEqual, base, 1, value.width(), asInteger(value), as(BaseType.UINT, value.filledWith(0)))
                    .id();
        }
        // A specialization constant cannot be bitcast, but integer arithmetic takes either signedness.
        return specializing
                ? emit(Spv.IAdd, base, value.bitSize(), value.width(), value.id(), as(base, value.filledWith(0)))
                        .id()
                : emit(Spv.Bitcast, base, value.bitSize(), value.width(), value.id())
                        .id();
    }

    int asInteger(Typed value) {
        return as(value.base() == BaseType.INT ? BaseType.INT : BaseType.UINT, value);
    }

    /** A boolean at the size that the IR wants. */
    Typed sized(Typed bool, int bitSize) {
        if (bitSize == 1) {
            return bool;
        }
        Typed shape = new Typed(0, BaseType.UINT, bitSize, bool.width());
        return select(bool, BaseType.UINT, shape.filledWith(-1), shape.filledWith(0));
    }

    Typed select(Typed condition, BaseType base, Typed chosen, Typed other) {
        return emit(
                Spv.Select,
                base,
                chosen.bitSize(),
                chosen.width(),
                as(BaseType.BOOL, condition),
                as(base, chosen),
                as(base, other));
    }

    Typed component(Typed vector, int index) {
        long[] bits = vector.bits();
        if (bits != null) {
            return Typed.constant(vector.bitSize(), bits[index]);
        }
        return vector.width() == 1
                ? vector
                : emit(Spv.CompositeExtract, vector.base(), vector.bitSize(), 1, vector.id(), index);
    }

    Typed vector(BaseType base, Typed... scalars) {
        if (scalars.length == 1) {
            return scalars[0];
        }
        int[] parts = new int[scalars.length];
        Arrays.setAll(parts, i -> as(base, scalars[i]));
        return emit(Spv.CompositeConstruct, base, scalars[0].bitSize(), scalars.length, parts);
    }

    Typed swizzle(Typed source, int... components) {
        if (components.length == 1) {
            return component(source, components[0]);
        }
        int id = as(source.base(), source);
        if (source.width() > 1) {
            return emit(
                    Spv.VectorShuffle,
                    source.base(),
                    source.bitSize(),
                    components.length,
                    prefixed(components, id, id));
        }
        int[] copies = new int[components.length];
        Arrays.fill(copies, id);
        return emit(Spv.CompositeConstruct, source.base(), source.bitSize(), copies.length, copies);
    }

    /** The first components of a vector. */
    Typed narrowed(Typed vector, int width) {
        return width == vector.width()
                ? vector
                : swizzle(vector, IntStream.range(0, width).toArray());
    }

    /** The base type of the first value that has one of its own. */
    static BaseType commonBase(Typed... values) {
        for (Typed value : values) {
            if (value.bits() == null) {
                return value.base();
            }
        }
        return values[0].base();
    }
}
