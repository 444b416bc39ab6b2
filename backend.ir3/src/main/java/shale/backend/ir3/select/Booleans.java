package shale.backend.ir3.select;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Result;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.isa.ir3.Alu.Condition;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Ir3Op;

/**
 * Selects comparisons, logic and tests. The hardware's booleans are 0 or 1, called <em>flags</em> here. A boolean that
 * is wider than a bit also gets its all-ones form, which dies unless its bits are looked at.
 */
final class Booleans {
    private final Emitter emit;
    private final Values values;
    private final FloatArithmetic floats;
    private final @Nullable Operand[] flags;

    /** Flags made a second time in full registers, as sel.b32 wants them. Mostly only one of the two survives. */
    private final @Nullable Operand[] fullFlags;

    Booleans(Selection selection, FloatArithmetic floats) {
        emit = selection.emit();
        values = selection.values();
        this.floats = floats;
        flags = new Operand[selection.shader().valueCount()];
        fullFlags = new Operand[flags.length];
    }

    /** Defines a boolean by a flag of either size. */
    void define(Value value, Operand flag) {
        fullFlags[value.id()] = flag.bits() == Integer.SIZE ? flag : null;
        Operand sized = emit.resize(flag, Files.scalar(value.bitSize()));
        if (value.bitSize() == 1) {
            values.define(value, sized);
        } else {
            flags[value.id()] = sized;
            values.define(
                    value, emit.op(Ir3Op.ABSNEG_S, Signed.of(sized).negate()).value());
        }
    }

    /** Drops a value's flag, when its bits have moved to a constant register. */
    void forget(Value value) {
        flags[value.id()] = null;
        fullFlags[value.id()] = null;
    }

    Operand flag(Value value) {
        Operand known = knownFlag(value);
        Operand bits = values.of(value);
        return known != null ? known : emit.op(Ir3Op.AND_B, bits, new Constant(1, bits.bits()));
    }

    /** A flag in a register of the given size. */
    Operand flag(Value value, RegisterClass shape) {
        Operand full = shape.equals(Files.FULL) && value.id() < fullFlags.length ? fullFlags[value.id()] : null;
        return full != null ? full : emit.resize(flag(value), shape);
    }

    /** Chooses between two scalars. */
    Operand choose(Value condition, Operand ifTrue, Operand ifFalse) {
        return emit.select(flag(condition, Emitter.shapeOf(ifTrue)), ifTrue, ifFalse);
    }

    private @Nullable Operand knownFlag(Value value) {
        if (value.bitSize() == 1) {
            return values.of(value);
        }
        if (value instanceof shale.ir.api.Constant constant) {
            boolean set = constant.bits() == Bits.mask(value.bitSize());
            return set || constant.bits() == 0
                    ? new Constant(set ? 1 : 0, values.of(value).bits())
                    : null;
        }
        return flags[value.id()];
    }

    /** Selects logic or a choice on flags, and returns whether the operands are known to be booleans. */
    boolean selectLogic(Operation operation) {
        int last = operation.operandCount() - 1;
        Operand left = knownFlag(operation.operand(Math.max(0, last - 1)));
        Operand right = knownFlag(operation.operand(last));
        if (left == null || right == null) {
            return false;
        }
        Op op = (Op) operation.opcode();
        if (op == Op.BCSEL) {
            define(operation, choose(operation.operand(0), left, right));
        } else {
            Ir3Op opcode = op == Op.INOT ? Ir3Op.XOR_B : IntegerArithmetic.opcode(op);
            Signed other = Signed.of(op == Op.INOT ? new Constant(1, left.bits()) : right);
            defineBy(operation, result -> emit.op(result, opcode, Signed.of(left), other));
        }
        return true;
    }

    void selectComparison(Operation comparison) {
        defineBy(comparison, result -> compare(result, comparison));
    }

    private void defineBy(Operation operation, Function<Result, Ir3Instruction> instruction) {
        define(
                operation,
                instruction
                        .apply(emit.newValue(Files.scalar(operation.bitSize())))
                        .value());
        if (Files.isHalf(operation.bitSize())) {
            fullFlags[operation.id()] =
                    instruction.apply(emit.newValue(Files.FULL)).value();
        }
    }

    private static boolean isComparison(Operation operation) {
        return operation.opcode() instanceof Op op && op.compareTo(Op.FLT) >= 0 && op.compareTo(Op.INE) <= 0;
    }

    private Ir3Instruction compare(Result result, Operation comparison) {
        Op op = (Op) comparison.opcode();
        Condition condition = switch (op) {
            case FLT, ILT, ULT -> Condition.LT;
            case FGE, IGE, UGE -> Condition.GE;
            case FEQ, IEQ -> Condition.EQ;
            default -> Condition.NE;
        };
        Value left = comparison.operand(0);
        Value right = comparison.operand(1);
        if (op.compareTo(Op.FNE) <= 0) {
            floats.checkMode(comparison);
            return emit.compare(result, Ir3Op.CMPS_F, condition, floats.source(left), floats.source(right));
        }
        Ir3Op opcode = op == Op.ULT || op == Op.UGE ? Ir3Op.CMPS_U : Ir3Op.CMPS_S;
        return emit.compare(result, opcode, condition, integer(left), integer(right));
    }

    private Signed integer(Value value) {
        Operand bits = values.of(value);
        return Signed.of(value.bitSize() == Byte.SIZE ? emit.op(Ir3Op.AND_B, bits, Constant.of16(0xff)) : bits);
    }

    /** Adds a branch or a kill that acts in the lanes where a condition has the given value. */
    Ir3Instruction onCondition(Ir3Op op, Value condition, boolean when) {
        Operation producer = values.producer(condition);
        if (producer != null && producer.is(Op.INOT) && op != Ir3Op.KILL) {
            return onCondition(op, producer.operand(0), !when);
        }
        if (producer != null && isComparison(producer)) {
            compare(Files.P0, producer);
        } else if (producer != null && (producer.is(Op.IAND) || producer.is(Op.IOR))) {
            Signed left = Signed.of(flag(producer.operand(0)));
            Signed right = Signed.of(flag(producer.operand(1)));
            emit.op(Files.P0, IntegerArithmetic.opcode((Op) producer.opcode()), left, right);
        } else {
            return onFlag(op, flag(condition), when);
        }
        return onPredicate(op, when);
    }

    Ir3Instruction onFlag(Ir3Op op, Operand flag, boolean when) {
        return onComparison(op, Condition.NE, flag, new Constant(0, flag.bits()), when);
    }

    Ir3Instruction onComparison(Ir3Op op, Condition condition, Operand left, Operand right, boolean when) {
        emit.compare(Files.P0, Ir3Op.CMPS_S, condition, Signed.of(left), Signed.of(right));
        return onPredicate(op, when);
    }

    /** The same, on the condition that was tested last. */
    Ir3Instruction onPredicate(Ir3Op op, boolean when) {
        return emit.add(new Ir3Instruction(op).operand(null, Files.P0).set(Flow.INVERT, !when));
    }
}
