package shale.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.pipeline.Parts.named;
import static shale.pipeline.Parts.pass;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;

class FaultTest {
    /** Offers each queued instruction to every rewriter. */
    private final Simplifier simplifier = (shader, rewriters, context) -> {
        for (Instruction next = shader.changes().poll();
                next != null;
                next = shader.changes().poll()) {
            for (Simplifier.Active rewriter : rewriters) {
                rewriter.session().rewrite(next, new Builder(shader).before(next));
            }
        }
    };

    private static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    private static Rewriter rewriter(Rewriter.Session session) {
        return new Rewriter() {
            @Override
            public PassInfo info() {
                return named("x").build();
            }

            @Override
            public Session open(Shader shader, PassContext context) {
                return session;
            }
        };
    }

    private void assertBlamed(String blame, Step step) {
        try (Parts parts = new Parts(simplifier, pass(named("a")))) {
            parts.install(10, 0, step);
            String message = assertThrows(CompilerFault.class, parts::compile).getMessage();
            assertTrue(message.startsWith(blame), message);
            assertEquals("a", parts.compile(Parts.request().set("x.enabled", "false")));
            assertTrue(parts.registry.publish(Set.of(), Set.of(10L)).isDone(), "the failed compile keeps no lease");
        }
    }

    @Test
    void aPassThatThrowsIsNamed() {
        assertBlamed(
                "pass x of bundle b10 1.0.0 failed: java.lang.NoClassDefFoundError",
                pass(named("x"), (shader, context) -> {
                    throw new NoClassDefFoundError("gone");
                }));
    }

    @Test
    void aThirdPartyPassIsAlwaysValidated() {
        assertBlamed(
                "pass x of bundle b10 1.0.0 left invalid IR",
                pass(named("x"), (shader, context) -> Parts.corrupt(shader)));
    }

    @Test
    void aRewriterThatThrowsIsNamed() {
        assertBlamed("rewriter x of bundle b10 1.0.0 failed", rewriter((instruction, builder) -> {
            throw new IllegalStateException();
        }));
    }

    @Test
    void aThirdPartyRewriterIsAlwaysValidated() {
        assertBlamed("rewriter x of bundle b10 1.0.0 left invalid IR", rewriter((instruction, builder) -> {
            if (instruction.is(IntrinsicOp.LOAD_BUILT_IN)) {
                Parts.corrupt(builder.shader());
            }
            return true;
        }));
    }

    @Test
    void aShippedPassIsValidatedOnRequest() {
        try (Parts parts = new Parts(pass(named("a"), (shader, context) -> Parts.corrupt(shader)))) {
            String message = assertThrows(
                            CompilerFault.class,
                            () -> parts.compile(Parts.request().validating(true)))
                    .getMessage();
            assertTrue(message.startsWith("pass a of bundle b1 1.0.0 left invalid IR"), message);
        }
    }

    @Test
    void aPassGetsADeepStackOnAnyThread() {
        try (Parts parts =
                new Parts(pass(named("a"), (shader, context) -> Parts.mark(shader, "" + recurse(200_000))))) {
            assertEquals("200000", parts.compile());
        }
    }

    @Test
    void warningsSurviveALaterError() {
        Location place = new Location("a.comp", 1, 1, "");
        try (Parts parts = new Parts(pass(named("a"), (shader, context) -> {
            context.report(Diagnostic.warning(place, "odd"));
            throw new CompileException(place, "wrong");
        }))) {
            assertEquals(
                    List.of(Diagnostic.warning(place, "odd"), Diagnostic.error(place, "wrong")),
                    assertThrows(CompileException.class, parts::compile).diagnostics());
        }
    }
}
