package shale.opt.algebraic;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Rewriter;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.match.RuleRewriter;

/**
 * Applies the shipped rules.
 *
 * <pre>
 * before: imul(iadd(a, 0), 8)
 * after:  ishl(a, 3)
 * </pre>
 */
@Component
public final class AlgebraicRules implements Rewriter {
    private final Rewriter rules = new RuleRewriter(
            PassInfo.named("opt.algebraic", "Simplifies arithmetic by the shipped rules.")
                    .after("opt.dead-code", "opt.fold", RuleService.PLUG_IN_RULES)
                    .before("opt.number"),
            RuleFiles.shipped());

    @Override
    public PassInfo info() {
        return rules.info();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return rules.open(shader, context);
    }
}
