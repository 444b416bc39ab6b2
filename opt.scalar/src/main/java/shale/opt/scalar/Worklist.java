package shale.opt.scalar;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.ChangeQueue;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;

/** Offers each changed instruction to the rewriters in their order, until one of them changes something. */
@Component
public final class Worklist implements Simplifier {
    /** Far above what any lowering needs, so that only rewriters that undo each other get here. */
    private static final long REWRITES_PER_VALUE = 2000;

    private static final long SPARE_REWRITES = 100_000;

    /** How many rewrites past the budget are watched, to learn who is still at work. */
    private static final long WATCHED_REWRITES = 1000;

    private static final long CANCELLATION_INTERVAL = 4096;

    @Override
    public void simplify(Shader shader, List<Active> rewriters, PassContext context) {
        Rewriter.Session[] sessions = new Rewriter.Session[rewriters.size()];
        for (int i = 0; i < sessions.length; i++) {
            sessions[i] = rewriters.get(i).session();
        }
        Builder builder = new Builder(shader);
        ChangeQueue queue = shader.changes();
        Set<String> restless = new TreeSet<>();
        long budget = SPARE_REWRITES + REWRITES_PER_VALUE * shader.valueCount();
        for (Instruction instruction = queue.poll(); instruction != null; instruction = queue.poll()) {
            int rewriter = offer(instruction, sessions, builder);
            if (rewriter < 0) {
                continue;
            }
            // The rewriters that come later have not seen it yet.
            queue.add(instruction);
            if (--budget % CANCELLATION_INTERVAL == 0) {
                context.checkCancelled();
            }
            if (budget < 0) {
                restless.add(rewriters.get(rewriter).name());
            }
            if (budget < -WATCHED_REWRITES) {
                throw new IllegalStateException(
                        "simplifying does not end; these rewriters undo each other: " + String.join(", ", restless));
            }
        }
    }

    /** Returns the index of the session that changed something, or -1. */
    private static int offer(Instruction instruction, Rewriter.Session[] sessions, Builder builder) {
        builder.before(instruction);
        for (int i = 0; i < sessions.length; i++) {
            if (sessions[i].rewrite(instruction, builder)) {
                return i;
            }
        }
        return -1;
    }
}
