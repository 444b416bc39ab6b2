package shale.opt.scalar;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;

/**
 * Splits vector operations and phis into one for each component that is used.
 *
 * <pre>
 * v = fadd a, b; store v.y
 * y = fadd a.y, b.y; store y
 * </pre>
 */
@Component
public final class Scalarize implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.scalarize", "Splits vector operations and phis into the components that are used.")
                .in(Phase.NORMALIZE)
                .mandatory()
                .after(IrProperties.SPECIALIZED, IrProperties.IO_SLOTS, "opt.locals")
                .provides(IrProperties.SCALAR)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        if (context.wants(IrProperties.SCALAR)) {
            new Splitter(shader).run();
        }
    }
}
