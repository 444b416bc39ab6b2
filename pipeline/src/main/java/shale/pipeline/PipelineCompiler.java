package shale.pipeline;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompileThread;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Option;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/** The compiler service: leases the current generation for each call, and runs it on a thread with a deep stack. */
public final class PipelineCompiler implements Compiler {
    private final Publisher publisher;
    private final ExecutorService threads = Executors.newCachedThreadPool(CompileThread::new);
    private volatile @Nullable Consumer<Map<String, String>> store;

    PipelineCompiler(Publisher publisher) {
        this.publisher = publisher;
    }

    @Override
    public CompileResult compile(CompileRequest request) {
        return perform(request, Compilation::compile);
    }

    @Override
    public List<Diagnostic> check(CompileRequest request) {
        return perform(request, compilation -> new Translation(compilation).check());
    }

    @Override
    public String preprocess(CompileRequest request) {
        return perform(request, compilation -> new Translation(compilation).preprocess());
    }

    @Override
    public List<PipelineEntry> pipeline(CompileRequest request) {
        return perform(request, compilation -> compilation.pipeline().entries());
    }

    @Override
    public List<String> targets() {
        return publisher.catalog().targets();
    }

    @Override
    public SortedMap<String, Option> options() {
        return publisher.catalog().options();
    }

    @Override
    public synchronized void configure(Map<String, String> settings) {
        apply(settings);
        Consumer<Map<String, String>> keeper = store;
        if (keeper != null) {
            keeper.accept(settings);
        }
    }

    /** Changes the defaults without storing them, since they come from the store. */
    void apply(Map<String, String> settings) {
        Settings.check(settings, publisher.catalog());
        publisher.configure(settings);
    }

    /** Sets where {@link #configure} keeps the defaults. */
    void storeIn(@Nullable Consumer<Map<String, String>> keeper) {
        store = keeper;
    }

    void close() {
        threads.shutdown();
    }

    private <T> T perform(CompileRequest request, Function<Compilation, T> work) {
        if (threads.isShutdown()) {
            throw new IllegalStateException("the compiler is closed");
        }
        if (Thread.currentThread() instanceof CompileThread) {
            return leased(request, work);
        }
        Future<T> result = threads.submit(() -> leased(request, work));
        try {
            return result.get();
        } catch (InterruptedException e) {
            result.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("the compile was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new CompilerFault("the compile failed: " + e.getCause(), e);
        }
    }

    private <T> T leased(CompileRequest request, Function<Compilation, T> work) {
        Generation generation = publisher.lease();
        Compilation compilation = new Compilation(generation, request);
        try {
            return work.apply(compilation);
        } catch (CompileException e) {
            throw compilation.withWarnings(e);
        } finally {
            generation.release();
        }
    }
}
