package shale.backend.gcn.select.alu;

import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Output;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Signs;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Opcode;

/** Selects float operations other than comparisons and conversions. */
final class FloatArithmetic {
    private static final int HALF_EXPONENT_LIMIT = 64;

    private final Emitter emit;
    private final Values values;
    private final Signs signs;
    private final BitFields fields;
    private final FloatModes modes;
    private final FloatResults results;
    private final Refinements refinements;

    FloatArithmetic(Selection selection, FloatResults results, Integers integers) {
        emit = selection.emit();
        values = selection.values();
        signs = selection.signs();
        fields = selection.fields();
        modes = selection.shader().floatModes();
        this.results = results;
        refinements = new Refinements(selection, integers);
    }

    void select(Op op, Operation operation) {
        int size = operation.operandSize();
        Operand a = values.of(operation.operand(0));
        switch (op) {
            case FNEG -> values.define(operation, signs.negate(a, size));
            case FABS -> values.define(operation, signs.absolute(a, size));
            case FSAT -> values.define(operation, saturate(a, size));
            case FSIGN -> sign(operation, a);
            case FADD, FSUB -> add(operation);
            case FFMA -> results.finish(operation, multiplyAdd(operation), values.operands(operation));
            case FMIN, FMAX -> extreme(op, operation);
            case FDIV -> values.define(operation, refinements.divide(a, values.of(operation.operand(1))));
            case FRCP, FSQRT, FRSQ, FEXP2, FLOG2 -> transcendental(op, operation, a);
            case FSIN, FCOS -> wave(operation, a);
            case LDEXP -> results.finish(operation, FloatOpcodes.of(op, size), a, exponent(operation));
            case FREXP_EXP ->
                values.define(operation, fields.extend(emit.vector(FloatOpcodes.of(op, size), a), size, true));
            default -> results.finish(operation, FloatOpcodes.of(op, size), values.operands(operation));
        }
    }

    /** Adding zero also turns -0 into +0. */
    private Operand saturate(Operand a, int size) {
        return emit.vectorInstruction(FloatOpcodes.of(Op.FADD, size), Output.CLAMPED, Literals.real(0, size), a)
                .value();
    }

    /** Once -0 is +0, a float has the sign of the integer with the same bits. */
    private void sign(Operation operation, Operand a) {
        Operand bits = emit.vector(Opcode.V_ADD_F32, Literals.ZERO, a);
        Operand unit = emit.vector(Opcode.V_MED3_I32, Literals.of(-1), bits, Literals.of(1));
        results.finish(operation, Opcode.V_CVT_F32_I32, unit);
    }

    /** v_mad_f32 is faster than v_fma_f32, but rounds its product and flushes denormals. */
    private Opcode multiplyAdd(Operation operation) {
        return operation.bitSize() == Integer.SIZE
                        && !operation.isExact()
                        && !modes.single().denormals()
                ? Opcode.V_MAD_F32
                : FloatOpcodes.of(Op.FFMA, operation.bitSize());
    }

    private void add(Operation sum) {
        int size = sum.bitSize();
        Operand[] terms = values.operands(sum);
        boolean subtracts = sum.is(Op.FSUB);
        Operation first = product(sum, sum.operand(0));
        Operation second = product(sum, sum.operand(1));
        int side = second != null && (first == null || second.isUsedOnce() || !first.isUsedOnce()) ? 1 : 0;
        Operation product = side == 0 ? first : second;
        if (product == null) {
            Operand term = subtracts ? signs.negate(terms[1], size) : terms[1];
            results.finish(sum, FloatOpcodes.of(Op.FADD, size), terms[0], term);
            return;
        }
        Operand[] factors = values.operands(product);
        if (sum.operand(side).is(Op.FNEG) != (subtracts && side == 1)) {
            factors[0] = signs.negate(factors[0], size);
        }
        Operand addend = subtracts && side == 0 ? signs.negate(terms[1], size) : terms[1 - side];
        results.finish(sum, multiplyAdd(sum), factors[0], factors[1], addend);
    }

    /** The multiplication behind a term, negated or not, if the sum should absorb it. */
    private @Nullable Operation product(Operation sum, Value term) {
        Value inner = term.is(Op.FNEG) ? ((Operation) term).operand(0) : term;
        if (sum.isExact()
                || (sum.bitSize() == Integer.SIZE && modes.single().denormals())
                || !(inner instanceof Operation product)
                || !product.is(Op.FMUL)
                || product.isExact()
                || !Fusions.runTogether(sum, product)) {
            return null;
        }
        return !isScaledFactor(product) && feedsOnlySums(product) ? product : null;
    }

    /** Whether a factor's instruction has done the multiplication, with an output modifier. */
    private boolean isScaledFactor(Operation product) {
        Operand result = values.of(product);
        return result.equals(values.of(product.operand(0))) || result.equals(values.of(product.operand(1)));
    }

    private static boolean feedsOnlySums(Operation product) {
        int budget = 8;
        for (Use use = product.firstUse(); use != null && budget-- > 0; use = use.next()) {
            if (!use.user().is(Op.FADD)
                    && !use.user().is(Op.FSUB)
                    && !use.user().is(Op.FNEG)) {
                return false;
            }
        }
        return true;
    }

    private void extreme(Op op, Operation outer) {
        for (int side = 0; side < 2 && outer.bitSize() == Integer.SIZE; side++) {
            if (outer.operand(side) instanceof Operation inner
                    && (inner.is(Op.FMIN) || inner.is(Op.FMAX))
                    && Fusions.canAbsorb(outer, inner)) {
                Value other = outer.operand(1 - side);
                Operand[] sources = {values.of(inner.operand(0)), values.of(inner.operand(1)), values.of(other)};
                if (inner.is(op) ? emit.fitsOneInstruction(sources) : isClamp(outer, inner, other)) {
                    Op fused = !inner.is(op) ? Op.FMED3 : op == Op.FMIN ? Op.FMIN3 : Op.FMAX3;
                    results.finish(outer, FloatOpcodes.of(fused, Integer.SIZE), sources);
                    return;
                }
            }
        }
        results.finish(outer, FloatOpcodes.of(op, outer.bitSize()), values.operands(outer));
    }

    /** Whether a minimum and a maximum keep a value between two constants, of which one at least is inline. */
    private boolean isClamp(Operation outer, Operation inner, Value outerBound) {
        Value innerBound = inner.operand(inner.operand(0) instanceof Constant ? 0 : 1);
        if (!(innerBound instanceof Constant first && outerBound instanceof Constant second)
                || outer.isExact()
                || inner.isExact()
                || modes.single().specials()) {
            return false;
        }
        boolean ordered = outer.is(Op.FMIN) ? first.real(0) < second.real(0) : second.real(0) < first.real(0);
        return ordered && (emit.fitsOneInstruction(values.of(first)) || emit.fitsOneInstruction(values.of(second)));
    }

    private void transcendental(Op op, Operation operation, Operand a) {
        int size = operation.bitSize();
        if (size == Long.SIZE) {
            values.define(operation, refinements.toFullPrecision(op, a));
        } else if (size == Integer.SIZE && modes.single().denormals()) {
            values.define(operation, refinements.keepingDenormals(op, a));
        } else {
            results.finish(operation, FloatOpcodes.of(op, size), a);
        }
    }

    /** The hardware measures angles in turns, and gfx803 takes at most 256 of them. */
    private void wave(Operation operation, Operand radians) {
        int size = operation.bitSize();
        Operand turns = emit.vector(FloatOpcodes.of(Op.FMUL, size), Literals.real(1 / (2 * Math.PI), size), radians);
        if (emit.chip() == Chip.GFX803) {
            turns = emit.vector(FloatOpcodes.of(Op.FFRACT, size), turns);
        }
        Opcode sine = size == Short.SIZE ? Opcode.V_SIN_F16 : Opcode.V_SIN_F32;
        Opcode cosine = size == Short.SIZE ? Opcode.V_COS_F16 : Opcode.V_COS_F32;
        results.finish(operation, operation.is(Op.FSIN) ? sine : cosine, turns);
    }

    /** v_ldexp_f16 reads only 16 bits of its exponent. */
    private Operand exponent(Operation scaling) {
        Operand exponent = values.of(scaling.operand(1));
        if (scaling.bitSize() != Short.SIZE) {
            return exponent;
        }
        return emit.vector(
                Opcode.V_MED3_I32, exponent, Literals.of(-HALF_EXPONENT_LIMIT), Literals.of(HALF_EXPONENT_LIMIT));
    }
}
