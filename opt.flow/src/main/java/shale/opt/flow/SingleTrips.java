package shale.opt.flow;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Dissolves a loop that never repeats. Its early breaks become nested ifs, if there are not too many.
 *
 * <pre>
 * r = loop { if c { break a }; x; break b }
 * r = if c { yield a } else { x; yield b }
 * </pre>
 */
@Component
public final class SingleTrips implements Rewriter {
    private static final int MAX_EXITS = 33;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.single-trips", "Dissolves loops that never repeat.")
                .in(Phase.values())
                .after("opt.dead-code", "opt.phis")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return (instruction, builder) -> instruction instanceof Loop loop && !loop.repeats() && dissolve(loop);
    }

    private static boolean dissolve(Loop loop) {
        if (!canNest(loop)) {
            return false;
        }
        Block body = loop.body();
        for (Instruction last = body.terminator(); last != null; last = last.previous()) {
            if (last instanceof If branch && branch.exits().size() == 1) {
                nest(loop, branch);
            }
        }
        Blocks.bypass(loop.parameters(), loop);
        body.moveContentsBefore(loop);
        Blocks.bypass(loop.results(), body.terminator());
        loop.remove();
        return true;
    }

    /** Whether each early break ends one arm of an if that stands directly in the body. */
    private static boolean canNest(Loop loop) {
        int exits = loop.exits().size();
        if (exits > MAX_EXITS) {
            return false;
        }
        for (Jump exit : loop.exits()) {
            if (exit.block().owner() instanceof If branch
                    && (branch.block() != loop.body() || branch.exits().isEmpty())) {
                return false;
            }
        }
        return exits == 1 || Blocks.depth(loop.body()) + Blocks.height(loop.body()) + exits < Block.MAX_DEPTH;
    }

    /** Moves the rest of the body into the arm that stays, so that the if yields the loop's results. */
    private static void nest(Loop loop, If branch) {
        Block staying = branch.exits().get(0).block();
        Block leaving = Blocks.otherArm(branch, staying);
        Jump end = loop.body().terminator();
        Blocks.bypass(branch.results(), staying.terminator());
        branch.removeResults(phi -> true);
        while (Blocks.after(branch) != end) {
            Blocks.after(branch).insertBefore(staying.terminator());
        }
        Value[] results = new Value[loop.results().size()];
        for (Phi result : loop.results()) {
            results[result.index()] = branch.addResult(result.bitSize(), result.width());
        }
        staying.endWith(end.operands());
        leaving.endWith(leaving.terminator().operands());
        loop.body().breakFrom(loop, results);
    }
}
