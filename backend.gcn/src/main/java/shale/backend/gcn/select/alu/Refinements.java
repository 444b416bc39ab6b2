package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Signs;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/**
 * Makes up for what the transcendental unit lacks: its results for doubles are good to about 24 bits, and it flushes
 * 32-bit denormals in every mode.
 */
final class Refinements {
    /** For v_cmp_class: either zero, or positive infinity. */
    private static final Operand ZERO_OR_INFINITY = Literals.of(0x260);

    /** For v_cmp_class: a normal number of either sign. */
    private static final Operand NORMAL = Literals.of(0x108);

    private static final Operand ONE = Literals.real(1, Long.SIZE);
    private static final Operand HALF = Literals.real(0.5, Long.SIZE);

    private final Emitter emit;
    private final Signs signs;
    private final Integers integers;

    Refinements(Selection selection, Integers integers) {
        this.integers = integers;
        emit = selection.emit();
        signs = selection.signs();
    }

    /** A reciprocal, a square root or its reciprocal, of a double. */
    Operand toFullPrecision(Op op, Operand x) {
        return op == Op.FRCP ? divide(ONE, x) : op == Op.FSQRT ? squareRoot(x) : reciprocalRoot(x);
    }

    /**
     * Divides the significands, which cannot overflow, by two Newton steps on the reciprocal and one on the quotient. If
     * an operand is a zero, an infinity or a NaN, the first estimate is the result.
     */
    Operand divide(Operand dividend, Operand divisor) {
        Operand numerator = emit.vector(Opcode.V_FREXP_MANT_F64, dividend);
        Operand denominator = emit.vector(Opcode.V_FREXP_MANT_F64, divisor);
        Operand reciprocal = emit.vector(Opcode.V_RCP_F64, denominator);
        Operand estimate = multiply(numerator, reciprocal);
        for (int step = 0; step < 2; step++) {
            reciprocal = fma(reciprocal, residual(ONE, denominator, reciprocal), reciprocal);
        }
        Operand quotient = multiply(numerator, reciprocal);
        quotient = fma(residual(numerator, denominator, quotient), reciprocal, quotient);
        Operand exponent = integers.subtract(
                emit.vector(Opcode.V_FREXP_EXP_I32_F64, dividend), emit.vector(Opcode.V_FREXP_EXP_I32_F64, divisor));
        Operand ordinary = emit.vector(Opcode.V_CMP_CLASS_F64, estimate, NORMAL);
        return emit.select(ordinary, emit.vector(Opcode.V_LDEXP_F64, quotient, exponent), estimate);
    }

    /** One Goldschmidt step and two corrections. A tiny operand is scaled first, or its residuals would underflow. */
    private Operand squareRoot(Operand operand) {
        Operand tiny = emit.vector(Opcode.V_CMP_LT_F64, operand, Literals.real(0x1p-767, Long.SIZE));
        Operand x = scaleIf(tiny, Opcode.V_LDEXP_F64, operand, 256);
        Operand estimate = emit.vector(Opcode.V_RSQ_F64, x);
        Operand root = multiply(x, estimate);
        Operand slope = multiply(estimate, HALF);
        Operand error = residual(HALF, slope, root);
        root = fma(root, error, root);
        slope = fma(slope, error, slope);
        for (int step = 0; step < 2; step++) {
            root = fma(residual(x, root, root), slope, root);
        }
        return emit.select(isSpecial(x), x, scaleIf(tiny, Opcode.V_LDEXP_F64, root, -128));
    }

    /** One step of third order: {@code y (1 + e / 2 + 3 e^2 / 8)} with {@code e = 1 - x y^2}. */
    private Operand reciprocalRoot(Operand x) {
        Operand estimate = emit.vector(Opcode.V_RSQ_F64, x);
        Operand error = residual(ONE, multiply(x, estimate), estimate);
        Operand series = fma(error, Literals.real(0.375, Long.SIZE), HALF);
        return emit.select(isSpecial(x), estimate, fma(multiply(estimate, error), series, estimate));
    }

    /** A transcendental function of a float, with its operand and result scaled out of the denormals. */
    Operand keepingDenormals(Op op, Operand x) {
        Opcode function = FloatOpcodes.of(op, Integer.SIZE);
        if (op == Op.FRCP) {
            Operand exponent = integers.subtract(Literals.ZERO, emit.vector(Opcode.V_FREXP_EXP_I32_F32, x));
            Operand reciprocal = emit.vector(function, emit.vector(Opcode.V_FREXP_MANT_F32, x));
            return emit.vector(Opcode.V_LDEXP_F32, reciprocal, exponent);
        }
        if (op == Op.FEXP2) {
            Operand tiny = emit.vector(Opcode.V_CMP_LT_F32, x, Literals.real(Float.MIN_EXPONENT, Integer.SIZE));
            return scaleIf(tiny, Opcode.V_LDEXP_F32, emit.vector(function, addIf(tiny, x, 64)), -64);
        }
        Operand tiny = emit.vector(Opcode.V_CMP_LT_F32, x, Literals.real(Float.MIN_NORMAL, Integer.SIZE));
        Operand result = emit.vector(function, scaleIf(tiny, Opcode.V_LDEXP_F32, x, 32));
        return op == Op.FLOG2
                ? addIf(tiny, result, -32)
                : scaleIf(tiny, Opcode.V_LDEXP_F32, result, op == Op.FSQRT ? -16 : 16);
    }

    private Operand scaleIf(Operand mask, Opcode ldexp, Operand x, int exponent) {
        return emit.vector(ldexp, x, emit.select(mask, Literals.of(exponent), Literals.ZERO));
    }

    private Operand addIf(Operand mask, Operand x, float term) {
        return emit.vector(Opcode.V_ADD_F32, x, emit.select(mask, Literals.real(term, Integer.SIZE), Literals.ZERO));
    }

    private Operand isSpecial(Operand x) {
        return emit.vector(Opcode.V_CMP_CLASS_F64, x, ZERO_OR_INFINITY);
    }

    private Operand multiply(Operand a, Operand b) {
        return emit.vector(Opcode.V_MUL_F64, a, b);
    }

    private Operand fma(Operand a, Operand b, Operand c) {
        return emit.vector(Opcode.V_FMA_F64, a, b, c);
    }

    /** {@code goal - a * b}, rounded once. */
    private Operand residual(Operand goal, Operand a, Operand b) {
        return fma(signs.negate(a, Long.SIZE), b, goal);
    }
}
