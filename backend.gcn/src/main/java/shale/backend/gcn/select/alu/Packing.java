package shale.backend.gcn.select.alu;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Output;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;

/**
 * Joins two 16-bit values. On gfx900, two like computations that end side by side become one packed computation.
 *
 * <pre>
 * pack(fadd(low(a), low(b)), fadd(high(a), high(b)))
 * v_pk_add_f16 a, b
 * </pre>
 */
public final class Packing {
    private static final int SEARCH_DEPTH = 6;

    private final Emitter emit;
    private final Values values;
    private final BitFields fields;
    private final Integers integers;

    /** A register, and which of its halves feeds each half of a packed instruction. */
    private record Halves(Operand register, boolean lowFromHigh, boolean highFromHigh) {}

    Packing(Selection selection, Integers integers) {
        emit = selection.emit();
        values = selection.values();
        fields = selection.fields();
        this.integers = integers;
    }

    Operand pack(Operation packing) {
        Value low = packing.operand(0);
        Value high = packing.operand(1);
        if (low.is(Op.F2F_RTZ) && high.is(Op.F2F_RTZ) && isFromSingle(low) && isFromSingle(high)) {
            return emit.vector(
                    Opcode.V_CVT_PKRTZ_F16_F32,
                    values.of(((Operation) low).operand(0)),
                    values.of(((Operation) high).operand(0)));
        }
        if (packedOpcode(low, high) != null && isPair(low, high, SEARCH_DEPTH)) {
            return pair(low, high).register();
        }
        GcnInstruction producer = Emitter.definition(values.of(high));
        return producer != null
                        && Registers.isVector(values.of(low))
                        && isRepeatable(high, packing)
                        && canWriteHalf(producer)
                ? intoHighHalf(producer, values.of(low))
                : pack(values.of(low), values.of(high));
    }

    /** Whether the instruction behind a value would die, and gives the same in the packing's place. */
    private static boolean isRepeatable(Value value, Operation packing) {
        if (!(value instanceof Operation operation)
                || !operation.isUsedOnce()
                || !operation.block().equals(packing.block())) {
            return false;
        }
        if (operation.is(Op.U2U)
                || operation.is(Op.I2I)
                || operation.is(Op.UNPACK_32_2X16_SPLIT_X)
                || operation.is(Op.FSAT)) {
            return isRepeatable(operation.operand(0), packing);
        }
        FloatModes modes = value.shader().floatModes();
        return !operation.is(Op.UNPACK_32_2X16_SPLIT_Y)
                && modes.half().rounding() == Rounding.NEAREST_EVEN
                && operation.opcode().isPerComponent();
    }

    private boolean canWriteHalf(GcnInstruction producer) {
        Opcode opcode = producer.opcode();
        boolean able = opcode.supports(Format.SDWA, emit.chip())
                && producer.format() != Format.DPP
                && producer.resultCount() == 1
                && producer.operandCount() <= 2
                && producer.tiedOperand() == GcnInstruction.NO_OPERAND
                && producer.get(Field.OUTPUT_MODIFIER) == 0;
        for (int i = 0; able && i < producer.operandCount(); i++) {
            Operand source = producer.operand(i);
            able = emit.chip() == Chip.GFX803
                    ? Registers.isVector(source)
                    : !Literals.isLiteral(source, opcode.sourceType(i));
        }
        return able;
    }

    /** Does an instruction again, writing only the high half of a register. */
    private Operand intoHighHalf(GcnInstruction producer, Operand low) {
        Operand[] sources = new Operand[producer.operandCount()];
        Arrays.setAll(sources, producer::operand);
        return emit.verbatim(producer.opcode(), sources)
                .format(Format.SDWA)
                .withFieldsOf(producer)
                .set(Field.DST_SELECT, Modifiers.SELECT_WORD + 1)
                .set(Field.DST_UNUSED, Modifiers.UNUSED_PRESERVE)
                .keeping(low)
                .value();
    }

    private static boolean isFromSingle(Value conversion) {
        return ((Operation) conversion).operandSize() == Integer.SIZE;
    }

    private Operand pack(Operand low, Operand high) {
        Operand whole = fields.highHalfOf(high);
        if (whole != null && whole.equals(fields.lowHalfOf(low))) {
            return whole;
        }
        if (Literals.isConstant(low) && Literals.isConstant(high)) {
            return Literals.of(
                    (int) (Literals.bits(high) << Short.SIZE | Bits.truncate(Literals.bits(low), Short.SIZE)));
        }
        if (Emitter.areScalar(low, high) && emit.has(Opcode.S_PACK_LL_B32_B16)) {
            return emit.scalar(Opcode.S_PACK_LL_B32_B16, low, high);
        }
        return integers.shiftOr(high, Short.SIZE, fields.extend(low, Short.SIZE, false));
    }

    /** The packed instruction that does two operations, if they are alike and would die. */
    private @Nullable Opcode packedOpcode(Value low, Value high) {
        if (!emit.has(Opcode.V_PK_ADD_F16)
                || !(low instanceof Operation first && high instanceof Operation second)
                || !(first.opcode() instanceof Op op && second.is(op))
                || !first.isUsedOnce()
                || !second.isUsedOnce()
                || Emitter.areScalar(values.of(first), values.of(second))) {
            return null;
        }
        return switch (op) {
            case FADD, FSUB -> Opcode.V_PK_ADD_F16;
            case FMUL -> Opcode.V_PK_MUL_F16;
            case FFMA -> Opcode.V_PK_FMA_F16;
            case FMIN -> Opcode.V_PK_MIN_F16;
            case FMAX -> Opcode.V_PK_MAX_F16;
            case IADD -> Opcode.V_PK_ADD_U16;
            case ISUB -> Opcode.V_PK_SUB_U16;
            case IMUL -> Opcode.V_PK_MUL_LO_U16;
            case IMIN -> Opcode.V_PK_MIN_I16;
            case IMAX -> Opcode.V_PK_MAX_I16;
            case UMIN -> Opcode.V_PK_MIN_U16;
            case UMAX -> Opcode.V_PK_MAX_U16;
            default -> null;
        };
    }

    /** Whether two values are in one register already, or can be computed in one from values that are. */
    private boolean isPair(Value low, Value high, int depth) {
        if (packedOpcode(low, high) == null) {
            return inOneRegister(values.of(low), values.of(high)) != null;
        }
        Operation first = (Operation) low;
        Operation second = (Operation) high;
        boolean paired = depth > 0;
        for (int i = 0; paired && i < first.operandCount(); i++) {
            paired = isPair(first.operand(i), second.operand(i), depth - 1);
        }
        return paired;
    }

    private @Nullable Halves inOneRegister(Operand low, Operand high) {
        if (Literals.isConstant(low) && Literals.isConstant(high)) {
            return new Halves(pack(low, high), false, true);
        }
        Operand lowSource = fields.highHalfOf(low);
        Operand highSource = fields.highHalfOf(high);
        Operand register = lowSource != null ? lowSource : fields.lowHalfOf(low);
        return register.equals(highSource != null ? highSource : fields.lowHalfOf(high))
                ? new Halves(register, lowSource != null, highSource != null)
                : null;
    }

    private Halves pair(Value low, Value high) {
        Opcode opcode = packedOpcode(low, high);
        if (opcode == null) {
            return Objects.requireNonNull(inOneRegister(values.of(low), values.of(high)));
        }
        Operation first = (Operation) low;
        Operand[] sources = new Operand[first.operandCount()];
        int lowSelects = 0;
        int highSelects = 0;
        for (int i = 0; i < sources.length; i++) {
            Halves halves = pair(first.operand(i), ((Operation) high).operand(i));
            // An inline constant has no high half to speak of.
            sources[i] = Literals.isConstant(halves.register())
                    ? emit.inScalarRegisters(halves.register())
                    : halves.register();
            lowSelects |= halves.lowFromHigh() ? 1 << i : 0;
            highSelects |= halves.highFromHigh() ? 1 << i : 0;
        }
        int negated = first.is(Op.FSUB) ? 2 : 0;
        GcnInstruction instruction = emit.vectorInstruction(opcode, Output.PLAIN, sources)
                .set(Field.OP_SEL, lowSelects)
                .set(Field.OP_SEL_HIGH, highSelects)
                .set(Field.NEG, negated)
                .set(Field.NEG_HIGH, negated);
        return new Halves(instruction.value(), false, true);
    }
}
