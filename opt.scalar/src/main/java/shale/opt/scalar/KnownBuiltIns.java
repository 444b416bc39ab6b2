package shale.opt.scalar;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Target;

/**
 * Replaces the built-in inputs that the workgroup's size and the target's wave size decide.
 *
 * <pre>
 * workgroup_size 64, 1, 1; y = local_invocation_id.y
 * y = 0
 * </pre>
 */
@Component
public final class KnownBuiltIns implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.built-ins", "Replaces built-in inputs that the workgroup and wave sizes decide.")
                .in(Phase.OPTIMIZE)
                .after("opt.dead-code")
                .requires(IrProperties.SPECIALIZED)
                .build();
    }

    /** A target that leaves specialization to a driver leaves the wave size to it as well. */
    @Override
    public boolean appliesTo(Target target) {
        return target.needs(IrProperties.SPECIALIZED);
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        int waveSize = context.target().waveSize();
        return (instruction, builder) -> {
            long value = instruction.is(IntrinsicOp.LOAD_BUILT_IN) ? valueOf((Intrinsic) instruction, waveSize) : -1;
            if (value >= 0) {
                instruction.replaceWith(builder.int32(value));
            }
            return value >= 0;
        };
    }

    /** Returns -1 unless it is known. */
    private static long valueOf(Intrinsic load, int waveSize) {
        Shader shader = load.shader();
        long invocations = (long) shader.workgroupSize(0) * shader.workgroupSize(1) * shader.workgroupSize(2);
        return switch (load.get(Attribute.BUILT_IN, BuiltIn.class)) {
            case LOCAL_INVOCATION_ID -> shader.workgroupSize(load.get(Attribute.COMPONENT)) == 1 ? 0 : -1;
            case SUBGROUP_SIZE -> waveSize;
            case SUBGROUP_COUNT -> (invocations + waveSize - 1) / waveSize;
            case SUBGROUP_ID -> invocations <= waveSize ? 0 : -1;
            default -> -1;
        };
    }
}
