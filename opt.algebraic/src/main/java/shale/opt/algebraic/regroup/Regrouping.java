package shale.opt.algebraic.regroup;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;

/**
 * Regroups float products so that components share their common factors, and sums so that every product can be fused
 * with an addition. For a target with a preamble it first gathers the terms that that can combine. It runs after the main optimization, when it is settled which values have one use.
 *
 * <pre>
 * before: (x * s) * t, (y * s) * t;  (a * b + c * d) + e
 * after:  x * (s * t), y * (s * t);  (a * b + e) + c * d
 * </pre>
 */
@Component
public final class Regrouping implements Pass {
    /** The feature of a target that computes what is the same for a whole draw just once. */
    static final String PREAMBLE = "preamble";

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.regroup", "Regroups float sums and products that are not precise.")
                .in(Phase.LOWER)
                .build();
    }

    @Override
    public boolean appliesTo(Target target) {
        return target.needs(IrProperties.SCALAR);
    }

    @Override
    public void run(Shader shader, PassContext context) {
        Builder builder = new Builder(shader);
        Invariants invariants = new Invariants(context.target().has(PREAMBLE));
        if (context.target().has(PREAMBLE)) {
            InvariantTerms terms = new InvariantTerms(invariants, builder);
            shader.body().walk(instruction -> {
                invariants.judge(instruction);
                if (instruction instanceof Operation operation) {
                    terms.merge(operation);
                }
            });
        }
        regroup(shader.body(), invariants, builder);
    }

    private static void regroup(Block block, Invariants invariants, Builder builder) {
        SharedFactors.extract(block, builder);
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                for (Block nested : construct.blocks()) {
                    regroup(nested, invariants, builder);
                }
            } else {
                invariants.judge(instruction);
                ProductSums.seed(instruction, invariants, builder);
            }
        }
    }
}
