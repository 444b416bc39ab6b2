package shale.backend.gcn.select.alu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Uniformity;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;

/**
 * Booleans of every size, as lane masks and in scc. A uniform condition is computed again into scc wherever a branch or
 * a scalar select wants it, so its mask usually dies.
 */
public final class Booleans {
    private static final int SEARCH_DEPTH = 4;

    private final Emitter emit;
    private final Values values;
    private final Uniformity uniformity;
    private final Comparisons comparisons;

    /** The condition that was last put in scc, and the instruction that did it. */
    private @Nullable Value inScc;

    private @Nullable GcnInstruction sccWriter;

    Booleans(Selection selection) {
        emit = selection.emit();
        values = selection.values();
        uniformity = selection.uniformity();
        comparisons = new Comparisons(selection);
    }

    /** The lanes in which a boolean is true. The bits of inactive lanes mean nothing. */
    public Operand mask(Value condition) {
        Operand mask = values.mask(condition);
        return mask != null ? mask : nonzero(values.of(condition), condition.bitSize());
    }

    /** The lanes in which an integer is not zero. */
    public Operand nonzero(Operand integer, int size) {
        return comparisons.vector(Op.INE, size, true, integer, Literals.sized(0, size));
    }

    /** The lanes in which a boolean is false. */
    public Operand inverseMask(Value condition) {
        Operation comparison = Comparisons.behind(condition);
        if (comparison != null && condition.isUsedOnce()) {
            return comparisons.mask(comparison, false);
        }
        return emit.scalar(Opcode.S_NOT_B64, mask(condition));
    }

    /** Defines a boolean of any size by its mask. */
    public void define(Value condition, Operand mask) {
        if (condition.bitSize() == 1) {
            values.define(condition, mask);
        } else {
            values.defineMask(condition, mask);
            values.define(condition, emit.select(mask, Literals.of(-1), Literals.ZERO));
        }
    }

    /** All lanes if scc is as given, and otherwise none. */
    public Operand fromScc(boolean set) {
        return comparisons.fromScc(set);
    }

    /** Puts a uniform boolean in scc, and returns whether scc is set when it is true. */
    public boolean test(Value tested) {
        Value condition = tested;
        boolean positive = true;
        while (condition.is(Op.INOT) || condition.is(Op.B2B)) {
            positive ^= condition.is(Op.INOT);
            condition = ((Operation) condition).operand(0);
        }
        if (condition.equals(inScc) && Objects.equals(sccWriter, emit.recentSccWriter())) {
            return positive;
        }
        Operation comparison = Comparisons.behind(condition);
        if (comparison != null && comparisons.isScalar(comparison)) {
            comparisons.test(comparison);
        } else if (condition instanceof Operation logic && comparison == null && isCrisp(logic, SEARCH_DEPTH)) {
            combine(logic.is(Op.IAND) ? Op.IAND : Op.IOR, mask(logic.operand(0)), mask(logic.operand(1)));
        } else {
            emit.scalarInstruction(Opcode.S_AND_B64, mask(condition), Registers.EXEC);
        }
        inScc = condition;
        sccWriter = emit.recentSccWriter();
        return positive;
    }

    /** Whether a uniform boolean's mask is sure to be empty when it is false. */
    private static boolean isCrisp(Value condition, int depth) {
        if (Comparisons.behind(condition) != null) {
            return condition.bitSize() == 1;
        }
        return depth > 0
                && condition instanceof Operation logic
                && (logic.is(Op.IAND) || logic.is(Op.IOR))
                && isCrisp(logic.operand(0), depth - 1)
                && isCrisp(logic.operand(1), depth - 1);
    }

    /** One of two operands of the same width. */
    Operand choose(Value condition, Operand ifTrue, Operand ifFalse) {
        if (Emitter.areScalar(ifTrue, ifFalse)
                && uniformity.isUniform(condition)
                && !isFree(condition, ifTrue, ifFalse)) {
            boolean positive = test(condition);
            Opcode opcode = Emitter.size(ifTrue) == 1 ? Opcode.S_CSELECT_B32 : Opcode.S_CSELECT_B64;
            return positive ? emit.scalar(opcode, ifTrue, ifFalse) : emit.scalar(opcode, ifFalse, ifTrue);
        }
        return condition.is(Op.INOT) && values.mask(condition) != null
                ? emit.select(mask(((Operation) condition).operand(0)), ifFalse, ifTrue)
                : emit.select(mask(condition), ifTrue, ifFalse);
    }

    /** Whether v_cndmask needs neither a copy nor a mask that would not be there anyway. */
    private boolean isFree(Value condition, Operand a, Operand b) {
        Operation comparison = Comparisons.behind(condition);
        return comparison != null && !comparisons.isScalar(comparison) && isInline(a) && isInline(b);
    }

    private static boolean isInline(Operand operand) {
        return Literals.isConstant(operand) && !Literals.isLiteral(operand, OperandType.B32);
    }

    /** Selects an operation that makes a boolean from numbers or takes one, other than bitwise logic. */
    void select(Op op, Operation operation) {
        Value first = operation.operand(0);
        int size = operation.bitSize();
        switch (op) {
            case B2B -> define(operation, mask(first));
            case B2I -> values.define(operation, choose(first, Literals.sized(1, size), Literals.sized(0, size)));
            case B2F -> values.define(operation, choose(first, Literals.real(1, size), Literals.real(0, size)));
            case BCSEL -> select(operation, first, values.of(operation.operand(1)), values.of(operation.operand(2)));
            default ->
                define(
                        operation,
                        first.bitSize() == 1
                                ? combine(op, mask(first), mask(operation.operand(1)))
                                : comparisons.mask(operation, true));
        }
    }

    private void select(Operation choice, Value condition, Operand ifTrue, Operand ifFalse) {
        if (choice.bitSize() > 1 || uniformity.isUniform(condition)) {
            values.define(
                    choice,
                    choice.bitSize() > 1 ? choose(condition, ifTrue, ifFalse) : chooseMask(condition, ifTrue, ifFalse));
            return;
        }
        Operand mask = mask(condition);
        Operand otherwise = emit.scalar(Opcode.S_ANDN2_B64, ifFalse, mask);
        values.define(choice, combine(Op.IOR, combine(Op.IAND, mask, ifTrue), otherwise));
    }

    private Operand chooseMask(Value condition, Operand ifTrue, Operand ifFalse) {
        return test(condition)
                ? emit.scalar(Opcode.S_CSELECT_B64, ifTrue, ifFalse)
                : emit.scalar(Opcode.S_CSELECT_B64, ifFalse, ifTrue);
    }

    /** The mask of a bitwise operation, if all its operands are booleans that have one. */
    @Nullable
    Operand logic(Op op, Operation operation) {
        Operand a = values.mask(operation.operand(0));
        if (a == null) {
            return null;
        }
        if (op == Op.INOT) {
            return inverseMask(operation.operand(0));
        }
        Operand b = values.mask(operation.operand(1));
        return b == null ? null : combine(op, a, b);
    }

    /** Combines two masks, and sets scc if the result is not empty. */
    private Operand combine(Op op, Operand a, Operand b) {
        if (op == Op.IAND || op == Op.IOR) {
            Opcode inverting = op == Op.IAND ? Opcode.S_ANDN2_B64 : Opcode.S_ORN2_B64;
            Operand inverse = complemented(b);
            if (inverse != null) {
                return emit.scalar(inverting, a, inverse);
            }
            inverse = complemented(a);
            if (inverse != null) {
                return emit.scalar(inverting, b, inverse);
            }
            return emit.scalar(op == Op.IAND ? Opcode.S_AND_B64 : Opcode.S_OR_B64, a, b);
        }
        return emit.scalar(op == Op.IEQ ? Opcode.S_XNOR_B64 : Opcode.S_XOR_B64, a, b);
    }

    private static @Nullable Operand complemented(Operand mask) {
        GcnInstruction definition = Emitter.definition(mask);
        return definition != null && definition.opcode() == Opcode.S_NOT_B64 ? definition.operand(0) : null;
    }
}
