package shale.opt.memory;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Turns the local arrays that are left after unrolling into values, with selects for dynamic indices if they are small.
 *
 * <pre>
 * a[0] = x; a[1] = y; z = a[i]
 * z = bcsel (i == 1), y, x
 * </pre>
 */
@Component
public final class IndexedLocals implements Pass {
    private static final String MAX_SELECTS = "max-selects";

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.indexed-locals", "Turns small dynamically indexed arrays into values and selects.")
                .after("opt.unroll", "opt.tables")
                .before(IrProperties.OFFSETS, "opt.dead-cycles", "opt.known-conditions")
                .option(Option.ofInteger(MAX_SELECTS, 32, "The most scalars that one access may choose among."))
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        // An index that was itself read from an array may have become a constant.
        if (Locals.promote(shader, 0)) {
            context.simplify(shader);
        }
        Locals.promote(shader, context.integerOption(MAX_SELECTS));
    }
}
