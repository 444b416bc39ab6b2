package shale.launcher.command;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import shale.ir.api.compiler.CompileThread;
import shale.ir.api.compiler.CompilerFault;

/** Spreads work over threads that have the compiler's deep stack, and keeps the results in order. */
public final class Jobs {
    /** Far above any machine's cores. More threads would only exhaust the address space. */
    private static final int MAX_THREADS = 256;

    private Jobs() {}

    /**
     * Works on the items with up to a number of threads.
     *
     * @param consumer takes each item with what became of it, in order, on the calling thread; getting the result throws
     *     what the work threw
     */
    public static <T, R> void run(
            List<T> items, int threads, Function<T, R> work, BiConsumer<T, Supplier<R>> consumer) {
        if (threads == 1 || items.size() <= 1) {
            items.forEach(item -> consumer.accept(item, () -> work.apply(item)));
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, MAX_THREADS), CompileThread::new);
        try {
            Queue<Future<R>> results = new ArrayDeque<>();
            items.forEach(item -> results.add(pool.submit(() -> work.apply(item))));
            for (T item : items) {
                Future<R> result = results.remove();
                consumer.accept(item, () -> await(result));
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** Works on the items with up to a number of threads, and throws what the first that failed threw. */
    public static <T> void forEach(List<T> items, int threads, Consumer<T> work) {
        Function<T, T> action = item -> {
            work.accept(item);
            return item;
        };
        run(items, threads, action, (item, done) -> {
            var unused = done.get();
        });
    }

    /** The result of work on another thread, or the exception that it threw. */
    public static <R> R await(Future<R> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the command was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new CompilerFault(String.valueOf(e.getCause()), e);
        }
    }
}
