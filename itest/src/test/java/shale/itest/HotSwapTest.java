package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileThread;
import shale.ir.api.compiler.UsageException;
import shale.launcher.Shale;
import shale.launcher.command.Jobs;

/** Swaps the example plug-ins in a real framework, under compiling threads. */
@Timeout(600)
class HotSwapTest {
    private static final int THREADS = 4;
    private static final int CHANGES = 1000;
    private static final String REFUSED = "no such target";

    private final Shale shale = Shale.open(Fixture.INSTALLATION.home());
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final ExecutorService compilers = Executors.newFixedThreadPool(THREADS, CompileThread::new);

    private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    private boolean lowering = true;

    @AfterEach
    void close() {
        stopped.set(true);
        compilers.shutdown();
        shale.close();
    }

    private String compile(String target) {
        CompileRequest request = Fixture.request(target, Fixture.ROOT.resolve("examples/shaders/palette.comp"))
                .validating(false)
                .build();
        try {
            return shale.compiler().compile(request).stages().get(0).listing();
        } catch (UsageException e) {
            return REFUSED;
        }
    }

    /** Compiles on every thread until the work is done, and returns the distinct outputs. */
    private Set<String> compilingDuring(String target, Runnable work) {
        Set<String> outputs = ConcurrentHashMap.newKeySet();
        List<Future<?>> running = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            running.add(compilers.submit(() -> {
                do {
                    outputs.add(compile(target));
                    Thread.yield();
                } while (!stopped.get());
            }));
        }
        work.run();
        stopped.set(true);
        running.forEach(Jobs::await);
        return outputs;
    }

    @ParameterizedTest
    @CsvSource({"acme-rules, acme.rules, gfx900", "acme-mad16, acme.mad16, gfx900", "acme-backend, acme.backend, acme1"
    })
    void anExampleChangesTheCodeUntilItIsRemoved(String example, String name, String target) {
        Path jar = PluginKit.example(example);
        String original = compile(target);
        Set<String> expected = new HashSet<>(Set.of(original));
        Set<String> seen = compilingDuring(target, () -> {
            shale.plugins().install(jar);
            String changed = compile(target);
            assertNotEquals(original, changed);
            expected.add(changed);
            shale.plugins().install(jar).join();
            assertEquals(changed, compile(target));
            shale.plugins().remove(name).join();
            assertEquals(original, compile(target));
        });
        assertTrue(expected.containsAll(seen));
    }

    @Test
    void aThousandChangesFailNoCompileMixNoPipelinesAndLeakNoClassLoader() {
        Set<String> whole = new HashSet<>();
        // A Gray code: each step flips one of the three things, and the eight of them visit every state.
        for (int thing : new int[] {0, 1, 0, 2, 0, 1, 0, 2}) {
            flip(thing);
            whole.add(compile("gfx900"));
        }
        assertTrue(whole.size() >= 4, "the states give different code");

        Random random = new Random(1);
        Set<String> seen = compilingDuring("gfx900", () -> {
            for (int i = 0; i < CHANGES; i++) {
                int choice = random.nextInt(10);
                if (choice < 3) {
                    install();
                } else {
                    flip(choice < 6 ? 0 : choice < 9 ? 2 : 1);
                }
            }
        });
        assertTrue(whole.containsAll(seen));
        assertTrue(seen.size() > 1, "the compiles saw changes");

        install();
        flip(0);
        assertTrue(loaders.size() > CHANGES / 3);
        Fixture.await(() -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.get() == null);
        });
    }

    /** Installs or removes the Java example or the rules, or switches the lowering. */
    private void flip(int thing) {
        String name = thing == 0 ? "acme.mad16" : "acme.rules";
        if (thing == 2) {
            lowering = !lowering;
            shale.compiler().configure(Map.of("lower.imad24.enabled", Boolean.toString(lowering)));
        } else if (shale.plugins().list().stream()
                .anyMatch(plugin -> plugin.name().equals(name))) {
            shale.plugins().remove(name);
        } else if (thing == 0) {
            install();
        } else {
            shale.plugins().install(PluginKit.example("acme-rules"));
        }
    }

    /** Installs or updates the Java example, and notes its class loader. */
    private void install() {
        shale.plugins().install(PluginKit.example("acme-mad16"));
        Bundle[] bundles = shale.bundleContext().getBundles();
        loaders.add(new WeakReference<>(
                bundles[bundles.length - 1].adapt(BundleWiring.class).getClassLoader()));
    }
}
