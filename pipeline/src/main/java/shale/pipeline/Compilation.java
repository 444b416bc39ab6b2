package shale.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.service.Backend;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Phase;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.core.validate.InvalidIrException;
import shale.ir.core.validate.Validator;

/** One request on the generation that it has leased: what the frontend, the passes and the backend all share. */
final class Compilation {
    private final Generation generation;
    private final CompileRequest request;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    Compilation(Generation generation, CompileRequest request) {
        this.generation = generation;
        this.request = request;
    }

    CompileRequest request() {
        return request;
    }

    Catalog catalog() {
        return generation.catalog();
    }

    Pipeline pipeline() {
        return generation.pipeline(request.target(), request.optimizing(), request.settings());
    }

    /** Source to machine code. */
    CompileResult compile() {
        Pipeline pipeline = pipeline();
        List<Shader> stages = new Translation(this).translate();
        boolean prepared = true;
        for (Shader shader : stages) {
            shader.canonicalize();
            prepared &= request.target().equals(shader.preparedFor());
        }
        // Optimizing stored IR a second time would give other code than the compile that stored it.
        Pipeline passes = prepared ? generation.pipeline(request.target(), false, request.settings()) : pipeline;
        for (Pipeline.Stretch stretch : passes.stretches()) {
            new PhaseRun(this, passes, stretch, stages).run();
        }
        for (Shader shader : stages) {
            shader.canonicalize();
            shader.setPreparedFor(request.target());
        }
        return generate(pipeline, stages);
    }

    private CompileResult generate(Pipeline pipeline, List<Shader> stages) {
        Slot<Backend> backend = pipeline.backend();
        PassContext context = new StepContext(this, pipeline.target(), Phase.LATE, backend.entry(), null);
        long start = begin();
        List<CompiledStage> compiled = backend.call(() -> {
            List<MachineCode> code = backend.service().compile(stages, context);
            List<CompiledStage> pairs = new ArrayList<>();
            for (int i = 0; i < stages.size(); i++) {
                pairs.add(new CompiledStage(
                        stages.get(i), backend.thirdParty() ? DetachedCode.of(code.get(i)) : code.get(i)));
            }
            return pairs;
        });
        finish(backend, stages, start);
        return new CompileResult(compiled, diagnostics);
    }

    /** Starts a step, and returns the time for {@link #finish}. */
    long begin() {
        checkCancelled();
        return request.observer() == null ? 0 : System.nanoTime();
    }

    /** Ends a step: validates what it left, if that is called for, and shows it to the observer. */
    void finish(Slot<?> step, List<Shader> stages, long start) {
        CompileObserver observer = request.observer();
        long elapsed = observer == null ? 0 : System.nanoTime() - start;
        if (request.validating() || step.thirdParty()) {
            validate(step.entry().toString(), step, stages);
        }
        if (observer != null) {
            observer.finished(step.entry(), stages, elapsed);
        }
    }

    /** Fails the compile if the IR is invalid, and blames the culprit. */
    static void validate(String culprit, Slot<?> step, List<Shader> stages) {
        for (Shader shader : stages) {
            step.run(() -> {
                try {
                    Validator.check(shader);
                } catch (InvalidIrException e) {
                    throw new CompilerFault(culprit + " left invalid IR: " + e.getMessage(), e);
                }
            });
        }
    }

    void checkCancelled() {
        generation.checkRevoked();
        if (request.cancelled().getAsBoolean() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the compile was cancelled");
        }
    }

    List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Puts what was reported so far in front of a failure's own diagnostics. */
    CompileException withWarnings(CompileException failure) {
        Set<Diagnostic> all = new LinkedHashSet<>(diagnostics);
        all.addAll(failure.diagnostics());
        return new CompileException(List.copyOf(all));
    }
}
