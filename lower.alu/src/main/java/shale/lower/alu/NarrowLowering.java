package shale.lower.alu;

import static shale.ir.api.opcode.Op.F2F;
import static shale.ir.api.opcode.Op.I2I;
import static shale.ir.api.opcode.Op.IAND;
import static shale.ir.api.opcode.Op.IMUL;
import static shale.ir.api.opcode.Op.IMUL_HIGH;
import static shale.ir.api.opcode.Op.ISHR;
import static shale.ir.api.opcode.Op.U2U;
import static shale.ir.api.opcode.Op.USHR;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Rewriter;

/**
 * Does 8- and 16-bit arithmetic at 32 bits. Operations that are made of others are left to be taken apart first.
 *
 * <pre>
 * before: imin@8(a, b)
 * after:  u2u8(imin(i2i32(a), i2i32(b)))
 * </pre>
 */
@Component(service = Rewriter.class)
public final class NarrowLowering extends Lowering {
    public NarrowLowering() {
        super("lower.narrow", "Widens 8- and 16-bit arithmetic to 32 bits.", "lower.double", GENERAL);
    }

    @Override
    protected boolean covers(Op op, Operation operation) {
        int size = operation.operand(op == Op.BCSEL ? 1 : 0).bitSize();
        return size == 8 || size == 16;
    }

    @Override
    protected @Nullable Value lower(Op op, Operation operation, Code code) {
        int size = operation.operandSize();
        Value a = operation.operand(0);
        return switch (op) {
            case IADD, ISUB, IMUL, INOT, IAND, IOR, IXOR, BCSEL, IEQ, INE -> widened(operation, U2U, code);
            case UMIN, UMAX, UDIV, UMOD, ULT, UGE, BIT_COUNT, FIND_LSB, UFIND_MSB -> widened(operation, U2U, code);
            case IMIN, IMAX, IDIV, IREM, IMOD, ILT, IGE, IFIND_MSB -> widened(operation, I2I, code);
            case ISHL, ISHR, USHR -> {
                Value count = code.with(IAND, operation.operand(1), size - 1L);
                yield code.op(U2U, size, code.op(op, code.op(op == ISHR ? I2I : U2U, 32, a), count));
            }
            case IMUL_HIGH, UMUL_HIGH -> {
                Value product = code.op(IMUL, widenedOperands(operation, op == IMUL_HIGH ? I2I : U2U, code));
                yield code.op(U2U, size, code.with(USHR, product, size));
            }
            case BITFIELD_REVERSE -> code.op(U2U, size, code.with(USHR, code.op(op, code.op(U2U, 32, a)), 32L - size));
            case FFLOOR, FCEIL, FTRUNC, FROUND_EVEN, FMUL, FMIN, FMAX, FREXP_SIG, FREXP_EXP ->
                widened(operation, F2F, code);
            case FRCP, FSQRT, FRSQ, FEXP2, FLOG2, FSIN, FCOS, FLT, FGE, FEQ, FNE -> widened(operation, F2F, code);
            // These round twice, which is harmless only if both roundings go the same way.
            case FADD, LDEXP -> roundsAlike(operation) ? widened(operation, F2F, code) : null;
            default -> null;
        };
    }

    private static boolean roundsAlike(Operation operation) {
        FloatModes modes = operation.shader().floatModes();
        return modes.half().rounding() == modes.single().rounding();
    }

    private static Value widened(Operation operation, Op extension, Code code) {
        Op op = (Op) operation.opcode();
        Value[] operands = widenedOperands(operation, extension, code);
        return op.result().tied()
                ? code.op(extension == F2F ? F2F : U2U, operation.bitSize(), code.op(op, operands))
                : code.op(op, operation.bitSize(), operands);
    }

    private static Value[] widenedOperands(Operation operation, Op extension, Code code) {
        Value[] operands = operation.operands();
        for (int i = 0; i < operands.length; i++) {
            operands[i] = operation.opcode().operand(i).tied() ? code.op(extension, 32, operands[i]) : operands[i];
        }
        return operands;
    }
}
