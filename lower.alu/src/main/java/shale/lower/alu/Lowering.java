package shale.lower.alu;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Target;
import shale.opt.algebraic.api.RuleService;

/**
 * Replaces one family of scalar operations where the target lacks them. What it builds need not be native: the
 * simplifier offers that to every lowering again.
 */
public abstract class Lowering implements Rewriter {
    /** The lowering that takes whatever the others leave. */
    protected static final String GENERAL = "lower.alu";

    private final PassInfo info;

    /** Takes the names of the lowerings that get an operation only if this one leaves it. */
    protected Lowering(String name, String description, String... later) {
        info = describe(name, description).before(later).build();
    }

    static PassInfo.Draft describe(String name, String description) {
        return PassInfo.named(name, description)
                .in(Phase.LOWER, Phase.LATE)
                .mandatory()
                .after("opt.dead-code", "opt.fold", "opt.algebraic", RuleService.PLUG_IN_RULES);
    }

    /** Whether an operation could be of this family. It is asked of every operation, so it must be quick. */
    protected abstract boolean covers(Op op, Operation operation);

    /** Builds the replacement; or builds nothing, and returns null, to leave the operation to another lowering. */
    protected abstract @Nullable Value lower(Op op, Operation operation, Code code);

    @Override
    public final PassInfo info() {
        return info;
    }

    @Override
    public final boolean appliesTo(Target target) {
        return target.needs(IrProperties.NATIVE_OPERATIONS);
    }

    @Override
    public final Session open(Shader shader, PassContext context) {
        Target target = context.target();
        return (instruction, builder) -> {
            if (!(instruction instanceof Operation operation && operation.opcode() instanceof Op op)
                    || !covers(op, operation)
                    || operation.width() > 1
                    || target.isNative(operation)) {
                return false;
            }
            Value replacement = lower(op, operation, new Code(builder, target));
            if (replacement != null) {
                operation.replaceWith(replacement);
            }
            return replacement != null;
        };
    }
}
