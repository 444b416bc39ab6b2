package shale.ir.api.service;

import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;

/** A local simplification that the {@link Simplifier} offers each new or changed instruction to. */
@ConsumerType
public interface Rewriter extends Step {
    /** Starts work on one shader. The session lasts for a phase, across the passes in it. */
    Session open(Shader shader, PassContext context);

    /** A rewriter's state for one shader. */
    @ConsumerType
    @FunctionalInterface
    interface Session {
        /**
         * Simplifies one instruction. Whatever this changes is queued again by the IR itself.
         *
         * @param builder inserts before the instruction, with its position and exactness
         * @return whether anything changed
         */
        boolean rewrite(Instruction instruction, Builder builder);
    }
}
