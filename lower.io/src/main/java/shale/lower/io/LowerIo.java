package shale.lower.io;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;

/**
 * Turns accesses to inputs and outputs into loads and stores of 32-bit slots. Dynamic indices become selects.
 *
 * <pre>
 * if c { colour.y = uv[1].x }
 * y = if c { yield load_input 1.x } else { yield undefined }; store_output 0.y, y
 * </pre>
 */
@Component
public final class LowerIo implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("lower.io", "Lowers inputs and outputs to 32-bit slots, each output stored once.")
                .in(Phase.NORMALIZE)
                .mandatory()
                .after(IrProperties.SPECIALIZED)
                .provides(IrProperties.IO_SLOTS)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        if (shader.stage() != Stage.COMPUTE && context.wants(IrProperties.IO_SLOTS)) {
            Inputs.lower(shader);
            Outputs.lower(shader);
        }
    }
}
