package shale.lower.alu;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.F2F;
import static shale.ir.api.opcode.Op.F2FMP;
import static shale.ir.api.opcode.Op.F2F_RTNE;
import static shale.ir.api.opcode.Op.F2F_RTZ;
import static shale.ir.api.opcode.Op.F2I;
import static shale.ir.api.opcode.Op.F2U;
import static shale.ir.api.opcode.Op.FABS;
import static shale.ir.api.opcode.Op.FADD;
import static shale.ir.api.opcode.Op.FEQ;
import static shale.ir.api.opcode.Op.FLT;
import static shale.ir.api.opcode.Op.FMUL;
import static shale.ir.api.opcode.Op.FNE;
import static shale.ir.api.opcode.Op.FSUB;
import static shale.ir.api.opcode.Op.FTRUNC;
import static shale.ir.api.opcode.Op.I2F;
import static shale.ir.api.opcode.Op.I2I;
import static shale.ir.api.opcode.Op.IABS;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.ISHL;
import static shale.ir.api.opcode.Op.ISUB;
import static shale.ir.api.opcode.Op.IXOR;
import static shale.ir.api.opcode.Op.U2F;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.UFIND_MSB;
import static shale.ir.api.opcode.Op.USHR;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.service.Rewriter;

/**
 * Builds conversions from those between neighbouring sizes, without ever rounding twice.
 *
 * <pre>
 * before: u2f64(a@64)
 * after:  fadd(fmul(u2f64(a.high), 2^32), u2f64(a.low))
 * </pre>
 */
@Component(service = Rewriter.class)
public final class ConversionLowering extends Lowering {
    public ConversionLowering() {
        super("lower.convert", "Builds the conversions that the target lacks from those that it has.", GENERAL);
    }

    @Override
    protected boolean covers(Op op, Operation operation) {
        return switch (op) {
            case F2F, F2F_RTNE, F2F_RTZ, F2FMP, F2I, F2U, I2F, U2F, I2I, U2U -> true;
            default -> false;
        };
    }

    @Override
    protected @Nullable Value lower(Op op, Operation operation, Code code) {
        Value a = operation.operand(0);
        int size = operation.bitSize();
        code.beExact();
        return switch (op) {
            case F2I, F2U -> toInteger(op, size, a, code);
            case I2F, U2F -> toFloat(op, size, a, code);
            case I2I, U2U -> betweenIntegers(op, size, a, code);
            default -> betweenFloats(op == F2FMP ? F2F : op, size, a, code);
        };
    }

    private static @Nullable Value betweenIntegers(Op op, int size, Value a, Code code) {
        if (a.bitSize() == size) {
            return a;
        }
        if (op == I2I && size < a.bitSize()) {
            return code.op(U2U, size, a);
        }
        return Math.max(size, a.bitSize()) == 16 ? code.op(U2U, size, code.op(op, 32, a)) : null;
    }

    private static @Nullable Value betweenFloats(Op op, int size, Value a, Code code) {
        if (a.bitSize() == size) {
            return a;
        }
        boolean truncates = a.shader().floatModes().of(size).rounding() == Rounding.TOWARD_ZERO;
        boolean wantsTruncation = op == F2F ? truncates : op == F2F_RTZ;
        Op other = null;
        for (Op candidate : new Op[] {F2F, F2F_RTNE, F2F_RTZ}) {
            if (code.target().isNative(candidate, a.bitSize(), size)) {
                if (size > a.bitSize() || (candidate == F2F ? truncates : candidate == F2F_RTZ) == wantsTruncation) {
                    return code.op(candidate, size, a);
                }
                other = candidate;
            }
        }
        if (other != null) {
            Value rounded = code.op(other, size, a);
            return wantsTruncation ? truncated(rounded, a, code) : nearest(rounded, a, code);
        }
        if (size == 32 || a.bitSize() == 32) {
            return null;
        }
        return code.op(op, size, size == 64 ? code.op(F2F, 32, a) : roundedToOdd(a, code));
    }

    /** Steps back where rounding went away from zero. */
    private static Value truncated(Value rounded, Value exact, Code code) {
        Value overshot = code.op(FLT, code.op(FABS, exact), code.op(FABS, code.op(F2F, exact.bitSize(), rounded)));
        return code.op(ISUB, rounded, code.op(B2I, rounded.bitSize(), overshot));
    }

    /** Steps on where truncating dropped over half a step, or just half from an odd number. */
    private static Value nearest(Value truncated, Value exact, Code code) {
        Value back = code.op(F2F, exact.bitSize(), truncated);
        Value dropped = code.op(FABS, code.op(FSUB, exact, back));
        // Flipping the last bit gives a neighbour with the same exponent, even for the largest number.
        Value neighbour = code.op(F2F, exact.bitSize(), code.with(IXOR, truncated, 1));
        Value half = code.withReal(FMUL, code.op(FABS, code.op(FSUB, neighbour, back)), 0.5);
        Value odd = code.with(INE, code.with(IAND, truncated, 1), 0);
        Value up = code.op(IOR, code.op(FLT, half, dropped), code.op(IAND, code.op(FEQ, half, dropped), odd));
        return code.op(IADD, truncated, code.op(B2I, truncated.bitSize(), up));
    }

    /** A double at 32 bits, its last bit set if any were lost, which a further rounding cannot mistake for a tie. */
    private static Value roundedToOdd(Value a, Code code) {
        Value truncated = code.op(F2F_RTZ, 32, a);
        return code.op(IOR, truncated, code.op(B2I, 32, code.op(FNE, code.op(F2F, 64, truncated), a)));
    }

    private static @Nullable Value toInteger(Op op, int size, Value a, Code code) {
        if (size < 32) {
            return code.op(U2U, size, code.op(op, 32, a));
        }
        if (a.bitSize() == 16) {
            return code.op(op, size, code.op(F2F, 32, a));
        }
        if (size == 32) {
            return null;
        }
        if (op == F2I) {
            return code.negatedBy(code.resized(I2I, 64, code.signMask(a)), code.op(F2U, 64, code.op(FABS, a)));
        }
        Value high = code.op(FTRUNC, code.withReal(FMUL, a, 0x1p-32));
        Value low = code.op(FSUB, a, code.withReal(FMUL, high, 0x1p32));
        return code.pack(code.op(F2U, 32, low), code.op(F2U, 32, high));
    }

    private static @Nullable Value toFloat(Op op, int size, Value a, Code code) {
        if (a.bitSize() < 32) {
            return code.op(op, size, code.op(op == I2F ? I2I : U2U, 32, a));
        }
        if (size == 16) {
            // An integer that 32 bits must round is beyond the largest half anyway.
            return code.op(F2F, 16, code.op(op, 32, a));
        }
        if (a.bitSize() == 32) {
            return null;
        }
        if (size == 64) {
            Value upper = code.withReal(FMUL, code.op(op, 64, code.high(a)), 0x1p32);
            return code.op(FADD, upper, code.op(U2F, 64, code.low(a)));
        }
        return op == U2F
                ? wideToSingle(a, code)
                : code.op(IOR, wideToSingle(code.op(IABS, a), code), code.signBit(code.high(a)));
    }

    /** Converts the top 32 bits, with the last one set if any below them are, and scales the result. */
    private static Value wideToSingle(Value a, Code code) {
        Value shift = code.with(IADD, code.op(UFIND_MSB, code.high(a)), 1);
        Value top = code.op(USHR, a, shift);
        Value sticky = code.op(B2I, 32, code.op(INE, code.op(ISHL, top, shift), a));
        Value scale = code.with(ISHL, code.with(IADD, shift, Float.MAX_EXPONENT), 23);
        return code.op(FMUL, code.op(U2F, 32, code.op(IOR, code.low(top), sticky)), scale);
    }
}
