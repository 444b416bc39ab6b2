package shale.lower.imad24;

import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;
import shale.ir.core.analysis.Divergence;
import shale.ir.core.analysis.Ranges;

/**
 * Narrows the multiplies whose operands must fit 24 bits, then fuses the adds that follow them.
 *
 * <pre>
 * load_shared iadd(amul(i, 12), j)
 * load_shared imad24(i, 12, j)
 * </pre>
 */
@Component
public final class Imad24Lowering implements Pass {
    /** The feature of a target whose scalar unit multiplies uniform values at full size for no more. */
    private static final String SCALAR_MULTIPLY = "scalar-multiply";

    private static final int OPERAND_BITS = 24;

    private static final PassInfo INFO = PassInfo.named(
                    "lower.imad24", "Uses 24-bit multiplies where they give the same result.")
            .in(Phase.LOWER)
            .after(IrProperties.OFFSETS)
            .build();

    @Override
    public PassInfo info() {
        return INFO;
    }

    @Override
    public boolean appliesTo(Target target) {
        return target.isNative(Op.IMUL24, 32, 32);
    }

    @Override
    public void run(Shader shader, PassContext context) {
        List<Operation> narrow = new ArrayList<>();
        SmallAddresses addresses = new SmallAddresses(1 << (OPERAND_BITS - 1));
        boolean scalarMultiply = context.target().has(SCALAR_MULTIPLY);
        boolean fusing = context.target().isNative(Op.IMAD24, 32, 32);
        shader.body().walk(instruction -> {
            if (instruction instanceof Operation operation
                    && operation.bitSize() == 32
                    && (canNarrow(operation, addresses) || (fusing && !scalarMultiply && paysIfFused(operation)))) {
                narrow.add(operation);
            }
        });
        if (!narrow.isEmpty() && scalarMultiply) {
            narrow.removeIf(Divergence.of(shader)::isUniform);
        }
        Builder builder = new Builder(shader);
        for (Operation multiply : narrow) {
            if ((multiply.is(Op.ISHL) || multiply.is(Op.UMUL_LOW)) && !isFusible(multiply)) {
                // The sum's other operand was fused first.
                continue;
            }
            Value factor = multiply.is(Op.ISHL)
                    ? builder.int32(1L << ((Constant) multiply.operand(1)).bits())
                    : multiply.operand(1);
            Value product = builder.before(multiply).op(Op.IMUL24, multiply.operand(0), factor);
            multiply.replaceWith(product);
            if (fusing && isFusible((Operation) product)) {
                fuse((Operation) product, builder);
            }
        }
    }

    private static boolean canNarrow(Operation operation, SmallAddresses addresses) {
        if (!operation.is(Op.IMUL) && !operation.is(Op.AMUL)) {
            return false;
        }
        if (isShift(operation.operand(0)) || isShift(operation.operand(1))) {
            return false;
        }
        if (operation.is(Op.AMUL)) {
            return addresses.contains(operation);
        }
        return Ranges.fitsSigned(operation.operand(0), OPERAND_BITS)
                && Ranges.fitsSigned(operation.operand(1), OPERAND_BITS);
    }

    /** A shift or a product of halves is one instruction already, so it gains only by taking in an add. */
    private static boolean paysIfFused(Operation operation) {
        if (!(operation.is(Op.ISHL) || operation.is(Op.UMUL_LOW)) || operation.width() > 1 || !isFusible(operation)) {
            return false;
        }
        return operation.is(Op.ISHL)
                ? operation.operand(1) instanceof Constant count
                        && count.bits() < OPERAND_BITS - 1
                        && Ranges.fitsSigned(operation.operand(0), OPERAND_BITS)
                : Ranges.fitsUnsigned(operation.operand(0), Short.SIZE)
                        && Ranges.fitsUnsigned(operation.operand(1), Short.SIZE);
    }

    /** A multiply by a power of two becomes a shift, which is cheaper still. */
    private static boolean isShift(Value factor) {
        return factor instanceof Constant constant && Long.bitCount(constant.bits()) <= 1;
    }

    private static boolean isFusible(Operation product) {
        Use use = product.firstUse();
        if (use == null || !product.isUsedOnce() || !use.user().is(Op.IADD)) {
            return false;
        }
        // Accesses add a constant to their address for nothing.
        return !(use.user().operand(1 - use.index()) instanceof Constant
                && use.user().uses().stream().allMatch(SmallAddresses::isAddress));
    }

    private static void fuse(Operation product, Builder builder) {
        Use use = product.uses().get(0);
        Instruction sum = use.user();
        Value addend = sum.operand(1 - use.index());
        sum.replaceWith(builder.before(sum).op(Op.IMAD24, product.operand(0), product.operand(1), addend));
        product.remove();
    }
}
