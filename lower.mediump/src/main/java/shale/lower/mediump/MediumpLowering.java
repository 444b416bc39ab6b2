package shale.lower.mediump;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;

/**
 * Does relaxed float operations at 16 bits. It runs once the other lowerings have taken composite operations apart.
 *
 * <pre>
 * before: relaxed fadd(relaxed fmul(a, b), 1.0)
 * after:  f2f32(fadd@16(fmul@16(f2fmp(a), f2fmp(b)), 1.0))
 * </pre>
 */
@Component
public final class MediumpLowering implements Pass {
    /** The feature of a target that does halves faster than floats, or keeps them in fewer registers. */
    static final String HALF_PRECISION = "half-precision";

    private static final int HALF = 16;
    private static final int SINGLE = 32;
    private static final double LARGEST_HALF = 65_504;

    @Override
    public PassInfo info() {
        return PassInfo.named("lower.mediump", "Does mediump float arithmetic at half precision.")
                .in(Phase.LOWER)
                .after("opt.regroup")
                .requires(IrProperties.SCALAR)
                .build();
    }

    @Override
    public boolean appliesTo(Target target) {
        return target.has(HALF_PRECISION);
    }

    @Override
    public void run(Shader shader, PassContext context) {
        Builder builder = new Builder(shader);
        shader.body().walk(instruction -> {
            if (instruction instanceof Operation operation
                    && operation.opcode() instanceof Op op
                    && shouldNarrow(op, operation)
                    && context.target().isNative(op, HALF, op.result().tied() ? HALF : operation.bitSize())) {
                narrow(op, operation, builder.before(operation));
            }
        });
    }

    /** An operation that does not round gains nothing from new conversions, and loses nothing if it needs none. */
    private static boolean shouldNarrow(Op op, Operation operation) {
        return operation.operandSize() == SINGLE
                && switch (op) {
                    case FADD, FSUB, FMUL, FFMA, FFRACT, FRCP, FSQRT, FRSQ, FEXP2, FLOG2, FSIN, FCOS ->
                        operation.flags() == Operation.RELAXED && constantsFit(operation);
                    case FNEG, FABS, FSAT, FSIGN, FMIN, FMAX, FFLOOR, FCEIL, FTRUNC, FROUND_EVEN ->
                        takesHalves(operation);
                    case FLT, FGE, FEQ, FNE, BCSEL -> takesHalves(operation);
                    default -> false;
                };
    }

    /** A constant beyond a half's range shows that the author had floats in mind, as in a guard against zero. */
    private static boolean constantsFit(Operation operation) {
        for (Value operand : operation.operands()) {
            double magnitude = operand instanceof Constant constant ? Math.abs(constant.real(0)) : 0;
            if (magnitude > LARGEST_HALF || (magnitude != 0 && magnitude < Floats.smallestNormal(HALF))) {
                return false;
            }
        }
        return true;
    }

    private static boolean takesHalves(Operation operation) {
        boolean any = false;
        for (int i = operation.opcode().sizingOperand(); i < operation.operandCount(); i++) {
            Value operand = operation.operand(i);
            any |= isWidenedHalf(operand);
            if (!isWidenedHalf(operand) && !(operand instanceof Constant constant && canBeHalf(constant, operation))) {
                return false;
            }
        }
        return any && constantsFit(operation);
    }

    private static boolean canBeHalf(Constant constant, Operation user) {
        return user.flags() == Operation.RELAXED
                || Floats.value(Floats.bits(constant.real(0), HALF), HALF) == constant.real(0);
    }

    private static boolean isWidenedHalf(Value value) {
        return value instanceof Operation conversion && conversion.is(Op.F2F) && conversion.operandSize() == HALF;
    }

    private static void narrow(Op op, Operation operation, Builder builder) {
        Value[] operands = operation.operands();
        for (int i = op.sizingOperand(); i < operands.length; i++) {
            operands[i] = half(operands[i], builder);
        }
        operation.replaceWith(
                op.result().tied()
                        ? builder.op(Op.F2F, SINGLE, builder.op(op, operands))
                        : builder.op(op, operation.bitSize(), operands));
    }

    private static Value half(Value single, Builder builder) {
        if (isWidenedHalf(single)) {
            return ((Operation) single).operand(0);
        }
        Constant folded = Operation.fold(builder.shader(), Op.F2FMP, HALF, single);
        return folded != null ? folded : builder.op(Op.F2FMP, single);
    }
}
