package shale.lower.alu.soft;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.service.Rewriter;
import shale.ir.api.type.BaseType;
import shale.lower.alu.Code;
import shale.lower.alu.Lowering;

/**
 * Does doubles with integers where the target has none, and likewise the few roundings of smaller floats that no float
 * hardware of the target can give.
 *
 * <pre>
 * before: ftrunc@64(a)
 * after:  bcsel(ilt(exponent, 0), sign, iand(a, inot(ushr(0xfffffffffffff, umin(exponent, 52)))))
 * </pre>
 */
@Component(service = Rewriter.class)
public final class DoubleLowering extends Lowering {
    public DoubleLowering() {
        super("lower.double", "Does doubles and precise multiply-adds in software.", "lower.convert", GENERAL);
    }

    @Override
    protected boolean covers(Op op, Operation operation) {
        return isDouble(op, operation)
                || op == Op.FFMA
                || (operation.bitSize() == 16 && (op == Op.FADD || op == Op.LDEXP));
    }

    private static boolean isDouble(Op op, Operation operation) {
        return (operation.bitSize() == 64 && op.result().base() == BaseType.FLOAT)
                || (operation.operand(0).bitSize() == 64 && op.operand(0).base() == BaseType.FLOAT);
    }

    @Override
    protected @Nullable Value lower(Op op, Operation operation, Code code) {
        if (op == Op.FFMA
                ? !operation.isExact()
                : isDouble(op, operation) && code.target().isNative(Op.FADD, 64, 64)) {
            return null;
        }
        code.beExact();
        Value a = operation.operand(0);
        int size = operation.bitSize();
        return switch (op) {
            case FADD, FMUL, FFMA, FDIV, FSQRT, LDEXP, FREXP_SIG -> arithmetic(op, operation, code);
            case FRCP -> code.op(Op.FDIV, code.builder().floatLike(a, 1), a);
            case FRSQ -> code.op(Op.FRCP, code.op(Op.FSQRT, a));
            case FMIN, FMAX -> new Orderings(format(64, code), code).extreme(op, a, operation.operand(1));
            case FLT, FGE, FEQ, FNE ->
                code.resized(Op.B2B, size, new Orderings(format(64, code), code).compare(op, a, operation.operand(1)));
            case FFLOOR, FCEIL, FTRUNC, FROUND_EVEN -> new Orderings(format(64, code), code).whole(op, a);
            case FREXP_EXP -> new Conversions(format(64, code), code).exponent(a);
            case F2I, F2U -> new Conversions(format(64, code), code).toInteger(a, size, op == Op.F2I);
            case I2F, U2F -> new Conversions(format(64, code), code).fromInteger(a, op == Op.I2F);
            case F2F, F2F_RTNE, F2F_RTZ -> a.bitSize() == size ? a : converted(op, a, size, code);
            default -> null;
        };
    }

    private static Format format(int size, Code code) {
        return new Format(size, code.builder().shader().floatModes().of(size).rounding(), code);
    }

    private static Value arithmetic(Op op, Operation operation, Code code) {
        Format format = format(operation.bitSize(), code);
        Value[] words = operation.operands();
        for (int i = 0; i < words.length; i++) {
            words[i] = op.operand(i).tied() ? format.word(words[i]) : words[i];
        }
        return format.number(
                switch (op) {
                    case FADD -> new Sums(format, code).add(words[0], words[1]);
                    case FMUL -> new Sums(format, code).multiply(words[0], words[1]);
                    case FFMA -> new Sums(format, code).multiplyAdd(words[0], words[1], words[2]);
                    case FDIV -> new Quotients(format, code).divide(words[0], words[1]);
                    case FSQRT -> new Quotients(format, code).squareRoot(words[0]);
                    case LDEXP -> new Conversions(format, code).scaled(words[0], words[1]);
                    default -> new Conversions(format, code).significand(words[0]);
                });
    }

    private static Value converted(Op op, Value a, int size, Code code) {
        Format source = format(a.bitSize(), code);
        Format result = op == Op.F2F
                ? format(size, code)
                : new Format(size, op == Op.F2F_RTZ ? Rounding.TOWARD_ZERO : Rounding.NEAREST_EVEN, code);
        return result.number(new Conversions(result, code).fromFloat(source, source.word(a), size > a.bitSize()));
    }
}
