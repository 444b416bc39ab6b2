package shale.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Backend;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;

/**
 * Everything that runs between a frontend and a target's code, for one catalog and one choice of settings.
 *
 * @param simplifier null only if no phase has a rewriter
 * @param entries the whole of it for display, with the steps that are switched off
 */
record Pipeline(
        Target target,
        @Nullable Slot<Simplifier> simplifier,
        List<Stretch> stretches,
        Slot<Backend> backend,
        List<PipelineEntry> entries) {

    /**
     * One phase: the rewriters that are active throughout it, and its passes in order.
     *
     * @param revisits whether the rewriters are shown every instruction at the start, as a newly active one must be
     */
    record Stretch(Phase phase, List<Slot<Rewriter>> rewriters, boolean revisits, List<Slot<Step>> passes) {}
}
