package shale.backend.gcn.select.emit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Value;
import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.mir.Resources;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Trait;

/** Emits arithmetic and moves. An operand is a constant, SGPRs or VGPRs, and is copied where an encoding refuses it. */
public final class Emitter {
    /** How many values back a copy may lie and still be used again. An older one would cost more as a register. */
    private static final int COPY_LIFETIME = 160;

    private static final int SCC_LIFETIME = 16;

    private final GcnBuilder builder = new GcnBuilder();
    private final Chip chip;
    private final Views views = new Views();
    private final Reuse reuse = new Reuse();
    private int newestId;
    private boolean wholeWave;

    /** The key of a constant's copy in SGPRs. The key of a copy in VGPRs is the operand itself. */
    private record InScalars(Operand constant) {}

    private record FirstWord(Operand whole) {}

    public Emitter(Chip chip) {
        this.chip = chip;
    }

    public GcnBuilder builder() {
        return builder;
    }

    public Reuse reuse() {
        return reuse;
    }

    public Chip chip() {
        return chip;
    }

    public boolean has(Opcode opcode) {
        return opcode.existsOn(chip);
    }

    Views views() {
        return views;
    }

    /** The number of registers that an operand fills. */
    public static int size(Operand operand) {
        return (operand.bits() + Integer.SIZE - 1) / Integer.SIZE;
    }

    /** Whether the scalar unit can read all of these. */
    public static boolean areScalar(Operand... operands) {
        for (Operand operand : operands) {
            if (Registers.isVector(operand)) {
                return false;
            }
        }
        return true;
    }

    /** The instruction that made an operand, unless it is a constant, an input, a phi or a copy. */
    public static @Nullable GcnInstruction definition(Operand operand) {
        return operand instanceof Value value && value.definition() instanceof GcnInstruction made ? made : null;
    }

    /** A scalar instruction's result. No source may be in VGPRs. */
    public Operand scalar(Opcode opcode, Operand... sources) {
        return scalarInstruction(opcode, sources).value();
    }

    /** A scalar instruction. Any copies before it leave scc alone. */
    public GcnInstruction scalarInstruction(Opcode opcode, Operand... sources) {
        Operand[] legal = Arrays.copyOf(sources, sources.length, Operand[].class);
        boolean hasLiteral = false;
        for (int i = 0; i < legal.length; i++) {
            if (Literals.isLiteral(legal[i], opcode.sourceType(i))) {
                if (hasLiteral || size(legal[i]) > 1) {
                    legal[i] = inScalarRegisters(legal[i]);
                } else {
                    hasLiteral = true;
                }
            }
        }
        return builder.emit(opcode, legal);
    }

    /** The instruction whose result is in scc, if it is one of the last few of the block. */
    public @Nullable GcnInstruction recentSccWriter() {
        List<Instruction> block = builder.block().instructions();
        for (int i = block.size() - 1; i >= Math.max(0, block.size() - SCC_LIFETIME); i--) {
            if (block.get(i) instanceof GcnInstruction instruction && (instruction.writes() & Resources.SCC) != 0) {
                return instruction;
            }
        }
        return null;
    }

    /** A vector instruction's first result. */
    public Operand vector(Opcode opcode, Operand... sources) {
        return vectorInstruction(opcode, Output.PLAIN, sources).value();
    }

    public GcnInstruction vectorInstruction(Opcode opcode, Output output, Operand... sources) {
        GcnInstruction instruction = new VectorForm(this, opcode, output, sources).emit();
        if (opcode.type(Field.DST).is16Bit() && opcode.format() != Format.VOP3P && !opcode.has(Trait.KEEPS_HALF)) {
            views.record(instruction.value(), new Views.BitField(instruction.value(), 0, Short.SIZE, false));
        }
        return instruction;
    }

    /** The scalar form if there is one and the sources allow it, and otherwise the vector form. */
    public Operand either(Opcode scalar, Opcode vector, Operand... sources) {
        return has(scalar) && areScalar(sources) ? scalar(scalar, sources) : vector(vector, sources);
    }

    /** Whether a VOP3 instruction could take these 32-bit sources with no copy. */
    public boolean fitsOneInstruction(Operand... sources) {
        Operand bus = null;
        for (Operand source : sources) {
            if (Literals.isLiteral(source, OperandType.B32)) {
                return false;
            }
            if (Registers.isScalar(source)) {
                if (bus != null && !bus.equals(source)) {
                    return false;
                }
                bus = source;
            }
        }
        return true;
    }

    /** A vector instruction whose sources are legal as they are. */
    public GcnInstruction verbatim(Opcode opcode, Operand... sources) {
        OperandType type = opcode.type(Field.DST);
        GcnInstruction instruction = wholeWave && type != OperandType.MASK && !opcode.has(Trait.SCALAR_RESULT)
                ? builder.emitInto(builder.newValue(Registers.wholeWave(type.registers())), opcode, sources)
                : builder.emit(opcode, sources);
        newestId = instruction.value().id();
        return wholeWave ? instruction.inWholeWave() : instruction;
    }

    /** Runs the vector instructions of a computation in all lanes, active or not. */
    public Operand inWholeWave(Supplier<Operand> computation) {
        wholeWave = true;
        Operand result = computation.get();
        wholeWave = false;
        return result;
    }

    /** An operand in VGPRs. */
    public Operand toVector(Operand operand) {
        if (Registers.isVector(operand)) {
            return operand;
        }
        if (wholeWave) {
            return perWord(operand, word -> verbatim(Opcode.V_MOV_B32, word).value());
        }
        Operand copy = recentVectorCopy(operand);
        if (copy == null) {
            copy = remember(operand, builder.copy(Registers.vgpr(size(operand)), operand));
        }
        return copy;
    }

    @Nullable
    Operand recentVectorCopy(Operand operand) {
        return wholeWave ? null : reuse.since(operand, newestId - COPY_LIFETIME);
    }

    /** An operand that the scalar unit can read: the first active lane's value, if it is in VGPRs. */
    public Operand toScalar(Operand operand) {
        return Registers.isVector(operand)
                ? perWord(operand, word -> builder.value(Opcode.V_READFIRSTLANE_B32, word))
                : operand;
    }

    /** Like {@link #toScalar}, but a constant is put in SGPRs too. */
    public Operand inScalarRegisters(Operand operand) {
        if (!Literals.isConstant(operand)) {
            return toScalar(operand);
        }
        InScalars key = new InScalars(operand);
        Operand copy = reuse.since(key, newestId - COPY_LIFETIME);
        return copy != null ? copy : remember(key, builder.copy(Registers.sgpr(size(operand)), operand));
    }

    private Operand remember(Object key, Value copy) {
        newestId = Math.max(newestId, copy.id());
        reuse.put(key, copy);
        return copy;
    }

    /** The 32-bit words of an operand, lowest first. */
    public Operand[] words(Operand operand) {
        int size = size(operand);
        if (size == 1) {
            return new Operand[] {operand};
        }
        if (operand instanceof Constant constant) {
            return new Operand[] {constant.slice(0, Integer.SIZE), constant.slice(Integer.SIZE, Integer.SIZE)};
        }
        Value value = (Value) operand;
        boolean collected = Pseudo.is(value.definition(), Pseudo.Kind.COLLECT)
                && value.definition().operandCount() == size;
        Instruction holder = collected ? value.definition() : split(value);
        Operand[] words = new Operand[size];
        for (int i = 0; i < size; i++) {
            words[i] = collected ? holder.operand(i) : holder.result(i);
        }
        return words;
    }

    /** A second split of the same registers would have to copy them. */
    private Instruction split(Value value) {
        Operand first =
                reuse.get(new FirstWord(value), () -> builder.split(value, new RegisterClass(value.file(), 1, 1))[0]);
        return ((Value) first).definition();
    }

    /** Applies a function to each 32-bit word of an operand. */
    public Operand perWord(Operand operand, UnaryOperator<Operand> function) {
        Operand[] words = words(operand);
        for (int i = 0; i < words.length; i++) {
            words[i] = function.apply(words[i]);
        }
        return join(words);
    }

    /** Words as one operand, which is in VGPRs only if one of them is. */
    public Operand join(Operand... words) {
        if (words.length == 1) {
            return words[0];
        }
        if (words.length == 2 && Literals.isConstant(words[0]) && Literals.isConstant(words[1])) {
            return Literals.wide(Literals.bits(words[0]) | Literals.bits(words[1]) << Integer.SIZE);
        }
        return areScalar(words) ? builder.collect(Registers.sgpr(words.length), words) : gather(words);
    }

    /** Words in adjacent VGPRs. */
    public Operand gather(Operand... words) {
        if (words.length == 1) {
            return toVector(words[0]);
        }
        if (wholeWave) {
            return builder.collect(Registers.wholeWave(words.length), words);
        }
        List<Operand> key = List.of(words);
        Operand earlier = reuse.since(key, newestId - COPY_LIFETIME);
        return earlier != null ? earlier : remember(key, builder.collect(Registers.vgpr(words.length), words));
    }

    /** In each lane, the first operand if its bit of the mask is set, and otherwise the second. */
    public Operand select(Operand mask, Operand ifSet, Operand ifClear) {
        if (mask.equals(Literals.ALL_LANES) || mask.equals(Literals.NO_LANES) || ifSet.equals(ifClear)) {
            return Literals.isZero(mask) ? ifClear : ifSet;
        }
        Operand lanes = Literals.isConstant(mask) ? inScalarRegisters(mask) : mask;
        Operand[] set = words(ifSet);
        Operand[] words = words(ifClear);
        for (int i = 0; i < words.length; i++) {
            if (!words[i].equals(set[i])) {
                words[i] = vector(Opcode.V_CNDMASK_B32, words[i], set[i], lanes);
            }
        }
        return join(words);
    }
}
