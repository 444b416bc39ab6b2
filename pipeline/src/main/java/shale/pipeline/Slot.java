package shale.pipeline;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.source.CompileException;

/** A service at its place in a pipeline. */
record Slot<T>(T service, PipelineEntry entry) {
    boolean thirdParty() {
        return entry.origin().thirdParty();
    }

    /** Calls the service. Whatever it throws but a diagnostic or a cancellation becomes a fault that names it. */
    <R> R call(Supplier<R> work) {
        try {
            return work.get();
        } catch (CompileException | CancellationException | CompilerFault | UsageException e) {
            throw e;
        } catch (Exception | LinkageError | AssertionError | VirtualMachineError e) {
            StackTraceElement[] trace = e.getStackTrace();
            throw new CompilerFault(entry + " failed: " + e + (trace.length == 0 ? "" : " at " + trace[0]), e);
        }
    }

    void run(Runnable work) {
        call(() -> {
            work.run();
            return this;
        });
    }
}
