package shale.opt.scalar;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Shader;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Removes what nothing uses and has no effect: instructions, phis and empty ifs.
 *
 * <pre>
 * x = fadd a, b; store a
 * store a
 * </pre>
 */
@Component
public final class DeadCode implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.dead-code", "Removes unused instructions, unused phis and empty ifs.")
                .in(Phase.values())
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return (instruction, builder) -> rewrite(instruction);
    }

    private static boolean rewrite(Instruction instruction) {
        if (instruction.isUsed()) {
            return false;
        }
        if (instruction instanceof Construct construct) {
            return trim(construct);
        }
        if (!instruction.effect().isRemovable()) {
            return false;
        }
        instruction.remove();
        return true;
    }

    private static boolean trim(Construct construct) {
        boolean changed = construct.removeResults(phi -> !phi.isUsed());
        if (construct instanceof Loop loop) {
            return loop.removeParameters(phi -> !phi.isUsed()) || changed;
        }
        If branch = (If) construct;
        if (branch.results().isEmpty() && onlyYields(branch.thenBlock()) && onlyYields(branch.elseBlock())) {
            branch.remove();
            return true;
        }
        return changed;
    }

    private static boolean onlyYields(Block block) {
        return block.isEmpty() && block.terminator().kind() == Jump.Kind.YIELD;
    }
}
