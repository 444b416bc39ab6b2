import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.PipelineEntry;
import shale.launcher.Shale;

/**
 * Times a swap: from asking a warm compiler to install a bundle to the end of the first compile that uses it. Run it from
 * the project's root, with a bundle that holds a pass; by default that is a copy of the imad24 lowering. It prints one
 * JSON line. The first swap is reported apart, since it loads the code that swaps.
 *
 * <pre>
 * java -cp 'launcher/target/launcher.jar:launcher/target/lib/*' bench/SwapLatency.java [BUNDLE.jar]
 * </pre>
 */
public final class SwapLatency {
    private static final int WARMING_COMPILES = 200;
    private static final int SWAPS = 50;

    private SwapLatency() {}

    public static void main(String[] arguments) throws IOException {
        Path bundle = Path.of(arguments.length > 0 ? arguments[0] : "launcher/target/bundles/lower.imad24.jar");
        CompileRequest.Draft request = CompileRequest.draft()
                .target("gfx900")
                .source("palette.comp", Files.readString(Path.of("examples/shaders/palette.comp")));
        try (Shale shale = Shale.open()) {
            for (int i = 0; i < WARMING_COMPILES; i++) {
                shale.compiler().compile(request.build());
            }
            double first = swap(shale, bundle, request);
            double[] later = new double[SWAPS];
            Arrays.setAll(later, i -> swap(shale, bundle, request));
            Arrays.sort(later);
            System.out.printf(
                    Locale.ROOT,
                    "{\"first_ms\": %.1f, \"median_ms\": %.1f, \"worst_ms\": %.1f, \"swaps\": %d}%n",
                    first,
                    later[SWAPS / 2],
                    later[SWAPS - 1],
                    SWAPS);
        }
    }

    private static double swap(Shale shale, Path bundle, CompileRequest.Draft request) {
        AtomicBoolean used = new AtomicBoolean();
        request.observer(new CompileObserver() {
            @Override
            public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
                used.compareAndSet(false, step.origin().thirdParty());
            }
        });
        long start = System.nanoTime();
        CompletableFuture<Void> predecessorGone = shale.plugins().install(bundle);
        shale.compiler().compile(request.build());
        long elapsed = System.nanoTime() - start;
        predecessorGone.join();
        if (!used.get()) {
            throw new IllegalStateException("no pass of " + bundle + " ran");
        }
        return elapsed / 1e6;
    }
}
