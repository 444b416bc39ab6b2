package shale.opt.memory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.core.variable.Promotion;
import shale.ir.core.variable.Scalars;

/**
 * Turns local arrays and structures that only constants index into SSA values.
 *
 * <pre>
 * a[0] = x; a[1] = y; z = a[1]
 * z = y
 * </pre>
 */
@Component
public final class Locals implements Pass {
    /** Bounds the side tables, for a shader that declares huge arrays. */
    private static final int MAX_SCALARS = 1 << 20;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.locals", "Turns local variables with constant indices into values.")
                .in(Phase.NORMALIZE)
                .after(IrProperties.SPECIALIZED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        promote(shader, 0);
    }

    /** Promotes the variables whose dynamic accesses need no more than some selects each. Says whether there were any. */
    static boolean promote(Shader shader, int maxSelects) {
        List<Variable> chosen = new ArrayList<>();
        int room = MAX_SCALARS;
        for (Accesses accesses : Accesses.in(shader, Space.LOCAL)) {
            int scalars = Scalars.count(accesses.variable().type());
            if (accesses.selects() <= maxSelects && scalars <= room) {
                chosen.add(accesses.variable());
                room -= scalars;
            }
        }
        if (!chosen.isEmpty()) {
            Promotion.of(shader, chosen);
            shader.removeVariables(new HashSet<>(chosen)::contains);
        }
        return !chosen.isEmpty();
    }
}
