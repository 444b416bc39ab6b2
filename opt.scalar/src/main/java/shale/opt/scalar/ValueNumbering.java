package shale.opt.scalar;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.ValueTable;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Computes each value once.
 *
 * <pre>
 * x = fadd a, b; y = fadd b, a; z = fmul x, y
 * x = fadd a, b; z = fmul x, x
 * </pre>
 */
@Component
public final class ValueNumbering implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.number", "Replaces an instruction by an equivalent one that dominates it.")
                // Frontends number what they build, and the optimize phase starts by looking at everything again.
                .in(Phase.OPTIMIZE, Phase.LOWER, Phase.LATE)
                .after("opt.dead-code", "opt.fold", "opt.swizzle")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        // By now most ids belong to values that are gone.
        ValueTable table = new ValueTable(shader.valueCount() / 4);
        return (instruction, builder) -> instruction.effect().isNumberable() && number(instruction, table);
    }

    private static boolean number(Instruction instruction, ValueTable table) {
        Instruction other = table.exchange(instruction, instruction);
        if (other == null) {
            return false;
        }
        if (other.dominates(instruction)) {
            instruction.replaceWith(other);
            return true;
        }
        if (instruction.dominates(other)) {
            other.replaceWith(instruction);
            return true;
        }
        return false;
    }
}
