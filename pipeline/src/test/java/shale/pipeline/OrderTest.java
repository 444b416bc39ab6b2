package shale.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.pipeline.Parts.named;
import static shale.pipeline.Parts.pass;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.Origin;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Phase;

class OrderTest {
    @Test
    void phasesComeFirstThenConstraintsThenNames() {
        try (Parts parts = new Parts(
                pass(named("a").in(Phase.LATE)),
                pass(named("b").after("d")),
                pass(named("c").requires("flat")),
                pass(named("d").after("absent")),
                pass(named("e").before("d")),
                pass(named("f").provides("flat")),
                pass(named("z").in(Phase.NORMALIZE, Phase.LOWER)))) {
            assertEquals("z e d b f c z a", parts.compile());
        }
    }

    @Test
    void theOrderDoesNotDependOnArrival() {
        List<Object> passes = new ArrayList<>(List.of(
                pass(named("a").after("c")),
                pass(named("b")),
                pass(named("c")),
                pass(named("d").before("b"))));
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            Collections.shuffle(passes, random);
            try (Parts parts = new Parts(passes.toArray())) {
                assertEquals("c a d b", parts.compile());
            }
        }
    }

    @Test
    void onlyMandatoryPassesRunUnoptimized() {
        try (Parts parts = new Parts(pass(named("a")), pass(named("b").mandatory()))) {
            assertEquals("b", parts.compile(Parts.request().optimizing(false)));
        }
    }

    @Test
    void theHighestRankingWinsOnlyWhereItApplies() {
        try (Parts parts = new Parts(pass(named("a")))) {
            parts.install(10, 5, pass(named("a").targets("chip"), (shader, context) -> Parts.mark(shader, "high")));
            parts.install(11, -1, pass(named("a"), (shader, context) -> Parts.mark(shader, "low")));
            assertEquals("high", parts.compile());
            assertEquals("a", parts.compile(Parts.request().target("other")));
            PipelineEntry entry =
                    parts.compiler.pipeline(Parts.request().build()).get(1);
            assertEquals("b10", entry.origin().bundle());
            assertEquals(
                    List.of("b1", "b11"),
                    entry.displaced().stream().map(Origin::bundle).toList());
        }
    }

    @Test
    void aPluginWinsATie() {
        try (Parts parts = new Parts(pass(named("a")))) {
            parts.install(10, 0, pass(named("a"), (shader, context) -> Parts.mark(shader, "vendor")));
            assertEquals("vendor", parts.compile());
        }
    }

    @Test
    void aCycleIsRefused() {
        assertRefused(
                "cycle: a (bundle b1 1.0.0) after x (bundle b10 1.0.0) after a",
                pass(named("x").after("a").before("a")));
    }

    @Test
    void aMissingRequirementIsRefused() {
        assertRefused("x (bundle b10 1.0.0) requires 'flat'", pass(named("x").requires("flat")));
    }

    @Test
    void aRequirementThatComesTooLateIsRefused() {
        assertRefused(
                "requires 'flat'",
                pass(named("x").requires("flat")),
                pass(named("y").in(Phase.LATE).provides("flat")));
    }

    @Test
    void aMandatoryPassCannotRelyOnAnOptionalOne() {
        assertRefused(
                "at -O0",
                pass(named("x").mandatory().requires("flat")),
                pass(named("y").provides("flat")));
    }

    @Test
    void anOrderAgainstThePhasesIsRefused() {
        assertRefused("is in a later phase", pass(named("x").in(Phase.LATE).before("a")));
    }

    @Test
    void aPassThatCannotDescribeItselfIsRefused() {
        assertRefused("bundle b10 1.0.0 cannot describe itself", pass(null, (shader, context) -> {}));
    }

    private static void assertRefused(String reason, Object... services) {
        try (Parts parts = new Parts(pass(named("a")))) {
            String message = assertThrows(CompilerFault.class, () -> parts.install(10, 0, services))
                    .getMessage();
            assertTrue(message.contains(reason), message);
            assertEquals("a", parts.compile());
        }
    }
}
