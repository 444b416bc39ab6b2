package shale.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.pipeline.Parts.named;
import static shale.pipeline.Parts.pass;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.service.Pass;

@Timeout(60)
class LeaseTest {
    private final CompletableFuture<Void> entered = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final Pass gate = pass(named("gate"), (shader, context) -> {
        entered.complete(null);
        released.join();
    });

    private CompletableFuture<String> startCompile(Parts parts, CompileRequest.Draft request) {
        CompletableFuture<String> result = CompletableFuture.supplyAsync(() -> parts.compile(request));
        entered.join();
        return result;
    }

    @Test
    void aCompileFinishesOnThePipelineThatItBeganWith() {
        try (Parts parts = new Parts(gate)) {
            parts.install(10, 0, pass(named("old")));
            CompletableFuture<String> inFlight = startCompile(parts, Parts.request());
            parts.registry.withhold(11);
            parts.bind(11, 0, pass(named("new")));
            CompletableFuture<Void> drained = parts.registry.publish(Set.of(11L), Set.of(10L));

            assertEquals("new", parts.compile(Parts.request().set("gate.enabled", "false")));
            assertFalse(drained.isDone());
            released.complete(null);
            assertEquals("old", inFlight.join());
            drained.join();
        }
    }

    @Test
    void aBundleThatTheHostStartsAppearsWhole() {
        try (Parts parts = new Parts()) {
            parts.registry.starting(10);
            parts.bind(10, 0, pass(named("x")));
            assertEquals("", parts.compile());
            parts.bind(10, 0, pass(named("y")));
            parts.registry.started(10);
            assertEquals("x y", parts.compile());
        }
    }

    @Test
    void aRefusedBundleBlocksNoOtherAndJoinsWhenItCan() {
        try (Parts parts = new Parts()) {
            parts.bind(10, 0, pass(named("x").requires("flat")));
            parts.bind(11, 0, pass(named("y")));
            assertEquals("y", parts.compile());
            parts.bind(12, 0, pass(named("z").provides("flat")));
            assertEquals("z x y", parts.compile());
        }
    }

    @Test
    void aHostsStopWaitsForCompiles() {
        try (Parts parts = new Parts(gate)) {
            long id = parts.bind(10, 0, pass(named("x")));
            parts.bind(10, 0, pass(named("y")));
            CompletableFuture<String> inFlight = startCompile(parts, Parts.request());
            Thread host = new Thread(() -> parts.registry.unbind(id, true));
            host.start();
            while (host.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
            assertEquals("", parts.compile(Parts.request().set("gate.enabled", "false")));
            released.complete(null);
            assertEquals("x y", inFlight.join());
        }
    }

    @Test
    void aHostsStopCancelsACompileThatOutlastsItsPatience() {
        try (Parts parts = new Parts(Duration.ofMillis(1), gate)) {
            long id = parts.bind(10, 0, pass(named("x")));
            CompletableFuture<String> inFlight = startCompile(parts, Parts.request());
            parts.registry.unbind(id, true);
            released.complete(null);
            Throwable cause =
                    assertThrows(ExecutionException.class, inFlight::get).getCause();
            assertEquals("cancelled because bundle b10 1.0.0 was stopped", cause.getMessage());
        }
    }

    @Test
    void compilesNameAMandatoryPassThatIsGone() {
        try (Parts parts = new Parts()) {
            parts.registry.unbind(
                    parts.bind(2, 0, pass(named("needed").mandatory().targets("chip"))), true);
            String message = assertThrows(CompilerFault.class, parts::compile).getMessage();
            assertTrue(message.contains("it needs needed, which left with bundle b2"), message);
            assertEquals("", parts.compile(Parts.request().target("other")));
            parts.bind(3, 0, pass(named("needed").mandatory()));
            assertEquals("needed", parts.compile());
        }
    }

    @Test
    void aRequestCanBeCancelled() {
        try (Parts parts = new Parts(gate)) {
            AtomicBoolean cancelled = new AtomicBoolean();
            CompletableFuture<String> inFlight =
                    startCompile(parts, Parts.request().cancelledWhen(cancelled::get));
            cancelled.set(true);
            released.complete(null);
            assertInstanceOf(
                    CancellationException.class,
                    assertThrows(ExecutionException.class, inFlight::get).getCause());
        }
    }
}
