package shale.backend.ir3.select;

import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Ir3Op;

/** Selects float operations, with signs as source modifiers and clamps as (sat). */
final class FloatArithmetic {
    /** A product is made again for each sum that takes it in, which keeps its factors alive. */
    private static final int MAX_FUSED_USES = 4;

    private static final double TURN = 2 * Math.PI;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;

    FloatArithmetic(Selection selection) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
    }

    /** A value with the negations and absolute values around it turned into modifiers. */
    Signed source(Value value) {
        boolean negated = false;
        boolean absolute = false;
        Value inner = value;
        while (values.producer(inner, Op.FNEG) != null || values.producer(inner, Op.FABS) != null) {
            negated ^= !absolute && inner.is(Op.FNEG);
            absolute |= inner.is(Op.FABS);
            inner = ((Operation) inner).operand(0);
        }
        return new Signed(values.of(inner), negated, absolute);
    }

    /** Refuses an operation whose float mode asks for what the hardware cannot do. */
    void checkMode(Operation operation) {
        int bitSize = operation.operandSize();
        FloatMode mode = selection.shader().floatModes().of(bitSize);
        if (mode.denormals() || mode.rounding() != Rounding.NEAREST_EVEN) {
            throw operation.error(selection.chip().target() + " does not support " + bitSize + "-bit arithmetic that "
                    + (mode.denormals() ? "keeps denormals" : "rounds toward zero"));
        }
    }

    Ir3Instruction select(Operation operation) {
        checkMode(operation);
        boolean half = operation.bitSize() == Short.SIZE;
        Signed first = source(operation.operand(0));
        return switch ((Op) operation.opcode()) {
            case FADD, FSUB -> sum(operation);
            case FMUL -> emit.op(Ir3Op.MUL_F, first, source(operation.operand(1)));
            case FMIN -> emit.op(Ir3Op.MIN_F, first, source(operation.operand(1)));
            case FMAX -> emit.op(Ir3Op.MAX_F, first, source(operation.operand(1)));
            case FNEG -> emit.op(Ir3Op.ABSNEG_F, first.negate());
            case FABS -> emit.op(Ir3Op.ABSNEG_F, first.magnitude());
            case FSAT -> clamped(operation, first);
            case FSIGN -> emit.op(Ir3Op.SIGN_F, first);
            case FFLOOR -> emit.op(Ir3Op.FLOOR_F, first);
            case FCEIL -> emit.op(Ir3Op.CEIL_F, first);
            case FTRUNC -> emit.op(Ir3Op.TRUNC_F, first);
            case FROUND_EVEN -> emit.op(Ir3Op.RNDNE_F, first);
            case FRCP -> emit.op(Ir3Op.RCP, first);
            case FSQRT -> emit.op(Ir3Op.SQRT, first);
            case FRSQ -> emit.op(half ? Ir3Op.HRSQ : Ir3Op.RSQ, first);
            case FEXP2 -> emit.op(half ? Ir3Op.HEXP2 : Ir3Op.EXP2, first);
            case FLOG2 -> emit.op(half ? Ir3Op.HLOG2 : Ir3Op.LOG2, first);
            case FSIN -> emit.op(Ir3Op.SIN, reduced(first));
            case FCOS -> emit.op(Ir3Op.COS, reduced(first));
            default ->
                throw operation.error(
                        "no pass has lowered this " + operation.opcode().mnemonic());
        };
    }

    private Ir3Instruction clamped(Operation clamp, Signed source) {
        Operation inner = values.producer(clamp.operand(0));
        boolean folds = inner != null
                && inner.isUsedOnce()
                && inner.block().equals(clamp.block())
                && (inner.is(Op.FADD)
                        || inner.is(Op.FSUB)
                        || inner.is(Op.FMUL)
                        || inner.is(Op.FMIN)
                        || inner.is(Op.FMAX));
        return (folds && inner != null ? select(inner) : emit.op(Ir3Op.ABSNEG_F, source)).set(Alu.SATURATE, true);
    }

    /** The hardware's sine and cosine are accurate from -pi to pi only. */
    private Signed reduced(Signed angle) {
        return Signed.of(emit.once(angle, () -> {
            Operand turns = emit.op(Ir3Op.MUL_F, angle, Signed.of(Emitter.real(1 / TURN)))
                    .value();
            Signed whole = Signed.of(emit.op(Ir3Op.RNDNE_F, turns));
            return multiplyAdd(Signed.of(Emitter.real(-TURN)), whole, angle).value();
        }));
    }

    /** A multiply-add rounds its product as a multiply would, so even exact operations can be fused. */
    private Ir3Instruction sum(Operation sum) {
        int fused = product(sum.operand(1)) != null && isLater(sum.operand(1), sum.operand(0)) ? 1 : 0;
        Signed[] terms = {source(sum.operand(0)), source(sum.operand(1))};
        terms[1] = sum.is(Op.FSUB) ? terms[1].negate() : terms[1];
        Operation product = product(sum.operand(fused));
        if (product == null || terms[1 - fused].absolute()) {
            return emit.op(Ir3Op.ADD_F, terms[0], terms[1]);
        }
        Signed left = source(product.operand(0));
        return multiplyAdd(terms[fused].negated() ? left.negate() : left, source(product.operand(1)), terms[1 - fused]);
    }

    /** Of two products, the one that is fused should be the later, since the other's result is needed first. */
    private boolean isLater(Value one, Value other) {
        return product(other) == null || one.id() > other.id();
    }

    /** The multiply behind a term, if all its uses can take it in. */
    private @Nullable Operation product(Value term) {
        Operation negation = values.producer(term, Op.FNEG);
        Operation product = values.producer(negation == null ? term : negation.operand(0), Op.FMUL);
        if (product == null
                || source(product.operand(0)).absolute()
                || source(product.operand(1)).absolute()) {
            return null;
        }
        int uses = 0;
        for (Use use = product.firstUse(); use != null; use = use.next()) {
            if (++uses > MAX_FUSED_USES
                    || !(use.user().is(Op.FADD)
                            || use.user().is(Op.FSUB)
                            || use.user().is(Op.FNEG))) {
                return null;
            }
        }
        return product;
    }

    Ir3Instruction multiplyAdd(Signed left, Signed right, Signed addend) {
        Ir3Op op = left.operand().bits() == Short.SIZE ? Ir3Op.MAD_F16 : Ir3Op.MAD_F32;
        return emit.multiplyAdd(op, left, right, addend.absolute() ? plain(addend) : addend);
    }

    private Signed plain(Signed source) {
        return Signed.of(emit.op(Ir3Op.ABSNEG_F, source).value());
    }
}
