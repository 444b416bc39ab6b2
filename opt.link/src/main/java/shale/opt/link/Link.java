package shale.opt.link;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.ProgramPass;

/**
 * Removes the varyings that the next stage does not read, hands it constants and duplicates directly, and packs the rest
 * into the fewest locations. Each slot that is left is declared as a variable of its own.
 *
 * <pre>
 * store 0.x, a; store 1.x, 2.0; store 2.x, a; store 3.x, b  |  f(load 1.x, load 2.x)
 * store 0.x, a                                              |  f(2.0, load 0.x)
 * </pre>
 */
@Component
public final class Link implements ProgramPass {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.link", "Removes unused, constant and repeated varyings, and packs the others.")
                // Unrolling and the rules show more varyings to be constant, equal or unread.
                .in(Phase.LINK, Phase.OPTIMIZE)
                .after("opt.indexed-locals")
                .before("opt.dead-cycles", IrProperties.OFFSETS)
                .requires(IrProperties.IO_SLOTS)
                .build();
    }

    @Override
    public void run(List<Shader> stages, PassContext context) {
        for (int i = 1; i < stages.size(); i++) {
            if (stages.get(i - 1).stage() == Stage.VERTEX && stages.get(i).stage() == Stage.FRAGMENT) {
                new Interface(stages.get(i - 1), stages.get(i)).optimize();
            }
        }
    }
}
