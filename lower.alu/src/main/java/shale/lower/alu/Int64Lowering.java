package shale.lower.alu;

import static shale.ir.api.opcode.Op.B2I;
import static shale.ir.api.opcode.Op.BITFIELD_REVERSE;
import static shale.ir.api.opcode.Op.I2I;
import static shale.ir.api.opcode.Op.IADD;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IEQ;
import static shale.ir.api.opcode.Op.IGE;
import static shale.ir.api.opcode.Op.ILT;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.INE;
import static shale.ir.api.opcode.Op.IOR;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.UGE;
import static shale.ir.api.opcode.Op.ULT;
import static shale.ir.api.opcode.Op.UMUL_HIGH;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Rewriter;

/**
 * Does 64-bit integer arithmetic on pairs of 32-bit halves. The target must still hold, pack and unpack such a pair.
 *
 * <pre>
 * before: iadd(a, b)
 * after:  pack(iadd(a.low, b.low), iadd(iadd(a.high, b.high), uadd_carry(a.low, b.low)))
 * </pre>
 */
@Component(service = Rewriter.class)
public final class Int64Lowering extends Lowering {
    public Int64Lowering() {
        super("lower.int64", "Splits 64-bit integer arithmetic into 32-bit halves.", GENERAL);
    }

    @Override
    protected boolean covers(Op op, Operation operation) {
        return operation.bitSize() == 64 || operation.operand(0).bitSize() == 64;
    }

    @Override
    protected @Nullable Value lower(Op op, Operation operation, Code code) {
        Value a = operation.operand(0);
        Value b = operation.operand(Math.min(1, operation.operandCount() - 1));
        return switch (op) {
            case INOT -> code.pack(code.op(op, code.low(a)), code.op(op, code.high(a)));
            case IAND, IOR, IXOR ->
                code.pack(code.op(op, code.low(a), code.low(b)), code.op(op, code.high(a), code.high(b)));
            case BCSEL ->
                Halves.select(a, Halves.of(b, code), Halves.of(operation.operand(2), code), code)
                        .packed(code);
            case IADD, ISUB ->
                Halves.of(a, code).combined(op, Halves.of(b, code), code).packed(code);
            case IMUL -> product(a, b, code);
            case UMUL_HIGH -> highProduct(a, b, code);
            case ISHL, ISHR, USHR -> Halves.of(a, code).shifted(op, b, code).packed(code);
            case IEQ, INE, ILT, IGE, ULT, UGE -> compare(op, operation.bitSize(), a, b, code);
            case BIT_COUNT -> code.op(IADD, code.op(op, code.low(a)), code.op(op, code.high(a)));
            case BITFIELD_REVERSE ->
                code.pack(code.op(BITFIELD_REVERSE, code.high(a)), code.op(BITFIELD_REVERSE, code.low(a)));
            case FIND_LSB, UFIND_MSB -> Halves.of(a, code).find(op, code);
            case I2I, U2U -> resize(op, operation.bitSize(), a, code);
            case B2I -> zeroExtended(code.op(B2I, 32, a), code);
            default -> null;
        };
    }

    private static Value zeroExtended(Value low, Code code) {
        return code.pack(low, code.integer(32, 0));
    }

    private static Value resize(Op op, int size, Value a, Code code) {
        if (a.bitSize() == 64) {
            return size == 64 ? a : code.resized(U2U, size, code.low(a));
        }
        Value low = code.resized(op, 32, a);
        return op == I2I ? code.pack(low, code.signMask(low)) : zeroExtended(low, code);
    }

    private static Value product(Value a, Value b, Code code) {
        Value left = code.low(a);
        Value right = code.low(b);
        Value crossed = code.op(IADD, code.op(IMUL, left, code.high(b)), code.op(IMUL, code.high(a), right));
        return code.pack(code.op(IMUL, left, right), code.op(IADD, code.op(UMUL_HIGH, left, right), crossed));
    }

    /** A whole product of halves has room for a half to be added, so only the last sum could carry, and it does not. */
    private static Value highProduct(Value a, Value b, Code code) {
        Value aLow = code.low(a);
        Value aHigh = code.high(a);
        Value bLow = code.low(b);
        Value bHigh = code.high(b);
        Value first = multiplyAdd(aHigh, bLow, code.op(UMUL_HIGH, aLow, bLow), code);
        Value second = multiplyAdd(aLow, bHigh, code.low(first), code);
        return code.op(IADD, multiplyAdd(aHigh, bHigh, code.high(first), code), zeroExtended(code.high(second), code));
    }

    private static Value multiplyAdd(Value a, Value b, Value c, Code code) {
        return code.op(IADD, Halves.product(a, b, code).packed(code), zeroExtended(c, code));
    }

    private static Value compare(Op op, int size, Value a, Value b, Code code) {
        Value aHigh = code.high(a);
        Value bHigh = code.high(b);
        Value lows = code.op(op == ILT ? ULT : op == IGE ? UGE : op, size, code.low(a), code.low(b));
        Value highs = code.op(op, size, aHigh, bHigh);
        if (op == IEQ || op == INE) {
            return code.op(op == IEQ ? IAND : IOR, lows, highs);
        }
        return op == ILT || op == ULT
                ? code.op(IOR, highs, code.op(IAND, code.op(IEQ, size, aHigh, bHigh), lows))
                : code.op(IAND, highs, code.op(IOR, code.op(INE, size, aHigh, bHigh), lows));
    }
}
