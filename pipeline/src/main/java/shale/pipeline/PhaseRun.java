package shale.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import shale.ir.api.Shader;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.ProgramPass;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;

/** One phase of one compile: runs its passes, and after each lets its rewriters simplify what changed. */
final class PhaseRun {
    private final Compilation compilation;
    private final Pipeline pipeline;
    private final Pipeline.Stretch stretch;
    private final List<Shader> stages;

    /** The open rewriters of each stage. */
    private final List<List<Simplifier.Active>> sessions = new ArrayList<>();

    /** The third-party rewriters that have changed the IR since it was last validated. */
    private final Set<String> suspects = new TreeSet<>();

    PhaseRun(Compilation compilation, Pipeline pipeline, Pipeline.Stretch stretch, List<Shader> stages) {
        this.compilation = compilation;
        this.pipeline = pipeline;
        this.stretch = stretch;
        this.stages = stages;
    }

    void run() {
        for (Shader shader : stages) {
            sessions.add(open(shader));
        }
        simplifyAll();
        for (Slot<Step> pass : stretch.passes()) {
            PassContext context = contextOf(pass);
            long start = compilation.begin();
            pass.run(() -> apply(pass.service(), context));
            compilation.finish(pass, stages, start);
            simplifyAll();
        }
    }

    private PassContext contextOf(Slot<?> slot) {
        return new StepContext(compilation, pipeline.target(), stretch.phase(), slot.entry(), this);
    }

    private void apply(Step step, PassContext context) {
        if (step instanceof ProgramPass whole) {
            whole.run(stages, context);
            return;
        }
        for (Shader shader : stages) {
            ((Pass) step).run(shader, context);
        }
    }

    private List<Simplifier.Active> open(Shader shader) {
        List<Simplifier.Active> open = new ArrayList<>();
        for (Slot<Rewriter> rewriter : stretch.rewriters()) {
            Rewriter.Session session = rewriter.call(() -> rewriter.service().open(shader, contextOf(rewriter)));
            open.add(new Simplifier.Active(
                    rewriter.entry().name(), rewriter.thirdParty() ? watched(rewriter, session) : session));
        }
        if (stretch.revisits()) {
            shader.changes().addAll(shader.body());
        }
        return open;
    }

    private Rewriter.Session watched(Slot<Rewriter> rewriter, Rewriter.Session session) {
        return (instruction, builder) -> {
            boolean changed = rewriter.call(() -> session.rewrite(instruction, builder));
            if (changed) {
                suspects.add(rewriter.entry().toString());
            }
            return changed;
        };
    }

    private void simplifyAll() {
        Slot<Simplifier> simplifier = pipeline.simplifier();
        if (simplifier == null || stretch.rewriters().isEmpty() || !anyChanged()) {
            return;
        }
        long start = compilation.begin();
        for (Shader shader : stages) {
            simplify(shader);
        }
        compilation.finish(simplifier, stages, start);
    }

    private boolean anyChanged() {
        for (Shader shader : stages) {
            if (!shader.changes().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    void simplify(Shader shader) {
        Slot<Simplifier> simplifier = pipeline.simplifier();
        int stage = stages.indexOf(shader);
        if (simplifier == null || stretch.rewriters().isEmpty() || stage < 0) {
            return;
        }
        simplifier.run(() -> simplifier.service().simplify(shader, sessions.get(stage), contextOf(simplifier)));
        if (!suspects.isEmpty()) {
            Compilation.validate(String.join(" or ", suspects), simplifier, List.of(shader));
            suspects.clear();
        }
    }
}
