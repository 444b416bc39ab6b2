package shale.pipeline;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Phase;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Target;
import shale.ir.api.source.Diagnostic;

/**
 * One compile as the service of one pipeline entry sees it.
 *
 * @param run null for the backend, which comes after the last rewriter
 */
record StepContext(
        Compilation compilation,
        Target target,
        Phase phase,
        PipelineEntry entry,
        @Nullable PhaseRun run) implements PassContext {

    @Override
    public OpcodeTable opcodes() {
        return compilation.catalog().opcodes();
    }

    @Override
    public PipelineState state() {
        return compilation.request().state();
    }

    @Override
    public boolean optimizing() {
        return compilation.request().optimizing();
    }

    @Override
    public boolean validating() {
        return compilation.request().validating();
    }

    @Override
    public String option(String name) {
        String value = entry.settings().get(name);
        if (value == null) {
            throw new CompilerFault(entry + " asks for the option '" + name + "', which it does not declare");
        }
        return value;
    }

    @Override
    public void simplify(Shader shader) {
        if (run != null) {
            run.simplify(shader);
        }
    }

    @Override
    public boolean counting() {
        return compilation.request().observer() != null;
    }

    @Override
    public void count(Shader shader, String event) {
        CompileObserver observer = compilation.request().observer();
        if (observer != null) {
            observer.counted(shader, event);
        }
    }

    @Override
    public void report(Diagnostic diagnostic) {
        compilation.diagnostics().add(diagnostic);
    }

    @Override
    public void checkCancelled() {
        compilation.checkCancelled();
    }
}
