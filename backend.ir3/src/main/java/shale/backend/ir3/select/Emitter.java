package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;
import static shale.backend.ir3.mir.Files.HALF;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.ProgramBuilder;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Result;
import shale.backend.common.mir.Undefined;
import shale.backend.common.mir.Value;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.isa.ir3.Alu;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Move;
import shale.isa.ir3.Source;
import shale.isa.ir3.SourceSlot;

/**
 * Adds instructions, and puts each source in a form that its slot takes. An operand is a value, a constant of 16 or 32
 * bits, a constant register or a shared one; its width says whether an instruction works on halves.
 */
final class Emitter {
    static final Constant ZERO = Constant.of32(0);
    static final Constant ONE = Constant.of32(1);

    private static final int LARGEST_IMMEDIATE = 511;
    private static final int NEAREST_EVEN = 1;

    /** The floats that an instruction can name, as halves and as singles. */
    private static final long[][] NAMED_FLOATS = {namedFloats(Short.SIZE), namedFloats(Integer.SIZE)};

    private final ProgramBuilder builder = new ProgramBuilder(Files.MACHINE);
    private final ConstantFile constants = new ConstantFile();
    private Map<Object, Operand> recent = new HashMap<>();
    private Block recentBlock = builder.block();

    private static long[] namedFloats(int bits) {
        return Source.FLOATS.stream().mapToLong(real -> Floats.bits(real, bits)).toArray();
    }

    static Constant real(double value) {
        return Constant.of32(Float.floatToRawIntBits((float) value));
    }

    static RegisterClass shapeOf(Operand scalar) {
        return Files.scalar(scalar.bits());
    }

    ProgramBuilder builder() {
        return builder;
    }

    ConstantFile constants() {
        return constants;
    }

    /** Makes something once in each block. Reaching further back would tie up registers. */
    Operand once(Object key, Supplier<Operand> make) {
        if (!recentBlock.equals(builder.block())) {
            recent = new HashMap<>();
            recentBlock = builder.block();
        }
        Operand known = recent.get(key);
        if (known == null) {
            known = make.get();
            recent.put(key, known);
        }
        return known;
    }

    Value newValue(RegisterClass shape) {
        return builder.newValue(shape);
    }

    Ir3Instruction add(Ir3Instruction instruction) {
        return builder.add(instruction);
    }

    /** An operand in a per-lane register. */
    Value register(Operand operand) {
        return operand instanceof Value value ? value : (Value) once(operand, () -> copy(operand));
    }

    /** An operand in a register of its own. */
    Value copy(Operand operand) {
        DataType type = unsigned(operand.bits());
        return convert(newValue(shapeOf(operand)), type, type, operand).value();
    }

    /** An operand that a phi can take. */
    Operand plain(Operand operand) {
        return operand instanceof Register ? copy(operand) : operand;
    }

    /** Scalars of one size in adjacent registers. Copies that are sure to be needed are made where they can be moved. */
    Value vector(Operand... scalars) {
        if (scalars.length == 1) {
            return register(scalars[0]);
        }
        Operand[] parts = new Operand[scalars.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = scalars[i] instanceof Value || scalars[i] instanceof Undefined ? scalars[i] : copy(scalars[i]);
        }
        return builder.collect(Files.vector(shapeOf(scalars[0]), parts.length), parts);
    }

    /** The same, made once in each block. It must not be overwritten. */
    Value sharedVector(List<Operand> scalars) {
        return (Value) once(scalars, () -> vector(scalars.toArray(new Operand[0])));
    }

    Operand[] parts(Value vector, RegisterClass element) {
        Value[] parts = builder.split(vector, element);
        return Arrays.copyOf(parts, parts.length, Operand[].class);
    }

    /** A full register from two halves. */
    Value pack(Operand low, Operand high) {
        return builder.collect(FULL, plain(low), plain(high));
    }

    Operand[] halves(Operand full) {
        return parts(register(full), HALF);
    }

    static DataType unsigned(int bits) {
        return bits == Byte.SIZE ? DataType.U8 : bits == Short.SIZE ? DataType.U16 : DataType.U32;
    }

    /** Converts, to nearest even where the result is a float. */
    Value convert(DataType from, DataType to, Operand operand) {
        return convert(newValue(Files.scalar(to.bitSize())), from, to, operand)
                .set(Move.ROUNDING, to.isFloat() && from.bitSize() >= to.bitSize() ? NEAREST_EVEN : 0)
                .value();
    }

    /** Moves, or converts toward zero. */
    Ir3Instruction convert(Result result, DataType from, DataType to, Operand operand) {
        Ir3Instruction move = move(result, from, to);
        if (operand instanceof Constant constant) {
            move.source(0, new Source(Source.Kind.IMMEDIATE, (int) constant.value()));
        } else if (Files.isConstant(operand) && from != DataType.F16) {
            move.source(0, new Source(Source.Kind.CONSTANT, ((Register) operand).index()));
        } else {
            move.source(0, Files.isSpecial(operand) ? (Register) operand : register(operand));
        }
        return add(move);
    }

    private static Ir3Instruction move(Result result, DataType from, DataType to) {
        return new Ir3Instruction(Ir3Op.MOV, result).set(Move.SOURCE_TYPE, from).set(Move.DESTINATION_TYPE, to);
    }

    /** An unsigned number in a register of another size. */
    Operand resize(Operand number, RegisterClass shape) {
        if (number instanceof Constant constant) {
            return new Constant(constant.value(), shape.bits());
        }
        if (Files.isConstant(number)) {
            // Halves are stored there zero-extended.
            return Files.constant(((Register) number).index(), shape);
        }
        return number.bits() == shape.bits()
                ? number
                : convert(unsigned(number.bits()), unsigned(shape.bits()), number);
    }

    /** Reads constants in a row, from a first one plus an index. */
    Operand[] indexedConstants(int first, Operand index, int count) {
        convert(Files.A0, DataType.S16, DataType.S16, resize(index, HALF));
        Operand[] words = new Operand[count];
        Arrays.setAll(
                words,
                i -> add(move(newValue(FULL), DataType.U32, DataType.U32)
                                .source(0, new Source(Source.Kind.RELATIVE_CONSTANT, first + i))
                                .operand(null, Files.A0))
                        .value());
        return words;
    }

    /** Arithmetic without modifiers, with a result as wide as its first source. */
    Value op(Ir3Op op, Operand... operands) {
        Signed[] sources = new Signed[operands.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = Signed.of(operands[i]);
        }
        return op(op, sources).value();
    }

    Ir3Instruction op(Ir3Op op, Signed... sources) {
        return op(newValue(shapeOf(sources[0].operand())), op, sources);
    }

    /** Arithmetic of categories 2 to 4. The middle source of category 3 is copied to a register if need be. */
    Ir3Instruction op(Result result, Ir3Op op, Signed... sources) {
        Ir3Instruction instruction = new Ir3Instruction(op, result);
        int category = op.format().category();
        int bits = sources[0].operand().bits();
        boolean wideTaken = false;
        boolean immediateTaken = false;
        for (int i = 0; i < sources.length; i++) {
            boolean onlyRegister = category == 4 || (category == 3 && i == 1);
            Signed source = sources[i];
            Source encoded = null;
            if (source.operand() instanceof Constant constant && category == 2 && !immediateTaken) {
                encoded = isFloat(op) ? namedFloat(constant) : immediate(constant);
                immediateTaken = encoded != null;
                boolean flips = encoded != null && isFloat(op) && constant.value() >= Bits.signBit(bits);
                source = flips && !source.absolute() ? source.negate() : source;
            }
            boolean takesWide = !onlyRegister && !(category == 2 && wideTaken);
            if (encoded == null && takesWide) {
                encoded = inConstantFile(source.operand(), isFloat(op));
                wideTaken |= encoded != null || Files.isSpecial(source.operand());
            }
            if (encoded != null) {
                instruction.source(i, encoded);
            } else {
                Operand operand = source.operand();
                instruction.source(i, takesWide && Files.isSpecial(operand) ? (Register) operand : register(operand));
            }
            modify(instruction, op.format().sources().get(i), source);
        }
        if (category != 3) {
            instruction.set(Alu.FULL, bits == Integer.SIZE);
        }
        return add(instruction.set(Alu.CONVERT, !result.equals(Files.P0) && result.bits() != bits));
    }

    private static void modify(Ir3Instruction instruction, SourceSlot slot, Signed source) {
        if (source.negated() && slot.negate() != null) {
            instruction.set(slot.negate(), true);
        }
        if (source.absolute() && slot.absolute() != null) {
            instruction.set(slot.absolute(), true);
        }
    }

    private static boolean isFloat(Ir3Op op) {
        return (op.compareTo(Ir3Op.ADD_F) >= 0 && op.compareTo(Ir3Op.TRUNC_F) <= 0)
                || op == Ir3Op.MAD_F16
                || op == Ir3Op.MAD_F32
                || op.format() == Format.SPECIAL;
    }

    private static @Nullable Source immediate(Constant constant) {
        long value = Bits.signed(constant.value(), constant.bits());
        return Math.abs(value) <= LARGEST_IMMEDIATE ? new Source(Source.Kind.IMMEDIATE, (int) value) : null;
    }

    /** The name of a float's magnitude, if it has one. */
    private static @Nullable Source namedFloat(Constant constant) {
        boolean half = constant.bits() == Short.SIZE;
        long[] named = NAMED_FLOATS[half ? 0 : 1];
        for (int i = 0; i < named.length; i++) {
            if (named[i] == (constant.value() & ~Bits.signBit(constant.bits()))) {
                return new Source(half ? Source.Kind.HALF_FLOAT : Source.Kind.FLOAT, i);
            }
        }
        return null;
    }

    /** A float instruction on halves converts a constant from 32 bits, which the preamble's halves are not. */
    private @Nullable Source inConstantFile(Operand operand, boolean isFloat) {
        boolean converts = isFloat && operand.bits() == Short.SIZE;
        int number = Register.NONE;
        if (operand instanceof Constant constant) {
            long bits =
                    converts ? real(Floats.value(constant.value(), Short.SIZE)).value() : constant.value();
            number = constants.immediate((int) bits);
        } else if (Files.isConstant(operand) && !converts) {
            number = ((Register) operand).index();
        }
        return number == Register.NONE ? null : new Source(Source.Kind.CONSTANT, number);
    }

    /** A multiply-add, whose factors can trade places to keep a constant out of the middle. */
    Ir3Instruction multiplyAdd(Ir3Op op, Signed left, Signed right, Signed addend) {
        return right.operand() instanceof Value ? op(op, left, right, addend) : op(op, right, left, addend);
    }

    Ir3Instruction compare(Result result, Ir3Op op, Alu.Condition condition, Signed left, Signed right) {
        return op(result, op, left, right).set(Alu.CONDITION, condition);
    }

    /** Compares integers' bits, giving 0 or 1 in a full register. */
    Value compare(Alu.Condition condition, Operand left, Operand right) {
        return compare(newValue(FULL), Ir3Op.CMPS_U, condition, Signed.of(left), Signed.of(right))
                .value();
    }

    /** Chooses by a condition that is 0 or 1. */
    Value select(Operand condition, Operand ifSet, Operand ifClear) {
        RegisterClass shape = shapeOf(ifSet);
        return op(shape.equals(HALF) ? Ir3Op.SEL_B16 : Ir3Op.SEL_B32, ifSet, resize(condition, shape), ifClear);
    }

    /** Integer arithmetic on addresses and indices, which selection makes and so must fold and share itself. */
    Operand index(Ir3Op op, Operand left, int right) {
        if (left instanceof Constant constant) {
            int value = (int) constant.value();
            return Constant.of32(
                    switch (op) {
                        case ADD_U -> value + right;
                        case AND_B -> value & right;
                        case SHL_B -> value << right;
                        case ASHR_B -> value >> right;
                        default -> value * right;
                    });
        }
        boolean identity = op == Ir3Op.MUL_S24 ? right == 1 : right == 0 && op != Ir3Op.AND_B;
        return identity ? left : once(List.of(op, left, right), () -> op(op, left, Constant.of32(right)));
    }
}
