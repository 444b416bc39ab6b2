package shale.lower.alu;

import static shale.ir.api.opcode.Op.F2U;
import static shale.ir.api.opcode.Op.FADD;
import static shale.ir.api.opcode.Op.FMUL;
import static shale.ir.api.opcode.Op.FRCP;
import static shale.ir.api.opcode.Op.FSUB;
import static shale.ir.api.opcode.Op.FTRUNC;
import static shale.ir.api.opcode.Op.IABS;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IDIV;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMOD;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.INEG;
import static shale.ir.api.opcode.Op.IREM;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.IXOR;
import static shale.ir.api.opcode.Op.U2F;
import static shale.ir.api.opcode.Op.UDIV;
import static shale.ir.api.opcode.Op.UGE;
import static shale.ir.api.opcode.Op.UMIN;
import static shale.ir.api.opcode.Op.UMOD;
import static shale.ir.api.opcode.Op.UMUL_HIGH;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Rewriter;
import shale.ir.core.analysis.Ranges;

/**
 * Divides 32- and 64-bit integers by multiplying with a fixed-point reciprocal.
 *
 * <pre>
 * before: udiv(a, 3)
 * after:  ushr(umul_high(a, 0xaaaaaaab), 1)
 * </pre>
 */
@Component(service = Rewriter.class)
public final class DivisionLowering extends Lowering {
    /**
     * Keeps a float reciprocal below the true one. Converting, inverting and scaling err by under 2^-20 together, with
     * any rounding and with the loosest {@code frcp} that the opcode table allows.
     */
    private static final double UNDERESTIMATE = 1 - 0x1p-19;

    /** Up to here, that error is less than the half that is added to the dividend. */
    private static final int FLOAT_DIVIDEND_BITS = 18;

    public DivisionLowering() {
        super("lower.idiv", "Replaces integer division and remainders with multiplies.", GENERAL);
    }

    @Override
    protected boolean covers(Op op, Operation operation) {
        return (op == UDIV || op == UMOD || op == IDIV || op == IREM || op == IMOD) && operation.bitSize() >= 32;
    }

    @Override
    protected Value lower(Op op, Operation operation, Code code) {
        Value a = operation.operand(0);
        Value b = operation.operand(1);
        if (op == IMOD) {
            return floored(code.op(IREM, a, b), b, code);
        }
        if (b instanceof Constant divisor) {
            return op == UDIV || op == IDIV
                    ? new ConstantDivision(code).quotient(a, divisor, op == IDIV)
                    : remainder(a, b, code.op(op == UMOD ? UDIV : IDIV, a, b), code);
        }
        if (op == IDIV || op == IREM) {
            Value magnitude = code.op(op == IDIV ? UDIV : UMOD, code.op(IABS, a), code.op(IABS, b));
            return code.negatedBy(code.signMask(op == IDIV ? code.op(IXOR, a, b) : a), magnitude);
        }
        if (a.bitSize() == 32 && Ranges.fitsUnsigned(a, FLOAT_DIVIDEND_BITS)) {
            Value quotient = inFloats(a, b, code);
            return op == UDIV ? quotient : remainder(a, b, quotient, code);
        }
        return unsigned(a, b, op == UDIV, code);
    }

    private static Value remainder(Value a, Value b, Value quotient, Code code) {
        return code.op(ISUB, a, code.op(IMUL, quotient, b));
    }

    /** Gives a remainder the divisor's sign. */
    private static Value floored(Value remainder, Value b, Code code) {
        if (Ranges.signed(b).isNonNegative()) {
            return code.op(IADD, remainder, code.op(IAND, code.signMask(remainder), b));
        }
        Value opposed = code.with(ILT, code.op(IXOR, remainder, b), 0);
        return code.select(
                code.op(IAND, opposed, code.with(INE, remainder, 0)), code.op(IADD, remainder, b), remainder);
    }

    private static Value inFloats(Value a, Value b, Code code) {
        code.beExact();
        Value dividend = code.withReal(FADD, code.op(U2F, 32, a), 0.5);
        return code.op(F2U, 32, code.op(FMUL, dividend, code.op(FRCP, code.op(U2F, 32, b))));
    }

    /** The reciprocal is short by less than 2, so the first quotient is short by at most 2. */
    private static Value unsigned(Value a, Value b, boolean wantsQuotient, Code code) {
        Value quotient = code.op(UMUL_HIGH, a, reciprocal(b, code));
        Value rest = remainder(a, b, quotient, code);
        for (int step = 0; step < 2; step++) {
            if (wantsQuotient) {
                quotient = code.select(code.op(UGE, rest, b), code.with(IADD, quotient, 1), quotient);
            }
            if (step == 0 || !wantsQuotient) {
                // If the divisor does not fit once more, the difference wraps and is the greater.
                rest = code.op(UMIN, rest, code.op(ISUB, rest, b));
            }
        }
        return wantsQuotient ? quotient : rest;
    }

    /** 2^size / b, never too large. Each of Newton's steps doubles the 18 bits that the float estimate has. */
    private static Value reciprocal(Value b, Code code) {
        code.beExact();
        Value estimate =
                b.bitSize() == 32 ? code.op(F2U, 32, scaledInverse(code.op(U2F, 32, b), code)) : wideEstimate(b, code);
        Value negated = code.op(INEG, b);
        for (int bits = 32; bits <= b.bitSize(); bits *= 2) {
            estimate = code.op(IADD, estimate, code.op(UMUL_HIGH, estimate, code.op(IMUL, negated, estimate)));
        }
        return estimate;
    }

    private static Value scaledInverse(Value divisor, Code code) {
        return code.withReal(FMUL, code.op(FRCP, divisor), 0x1p32 * UNDERESTIMATE);
    }

    private static Value wideEstimate(Value b, Code code) {
        Value upper = code.withReal(FMUL, code.op(U2F, 32, code.high(b)), 0x1p32);
        Value inverse = scaledInverse(code.op(FADD, upper, code.op(U2F, 32, code.low(b))), code);
        Value whole = code.op(FTRUNC, inverse);
        Value fraction = code.withReal(FMUL, code.op(FSUB, inverse, whole), 0x1p32);
        return code.pack(code.op(F2U, 32, fraction), code.op(F2U, 32, whole));
    }
}
