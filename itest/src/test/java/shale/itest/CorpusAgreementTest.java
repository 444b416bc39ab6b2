package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.service.PipelineState;
import shale.launcher.io.UserPath;
import shale.launcher.run.Reference;
import shale.sim.core.SimulationException;

/** On seeded inputs, the simulated code of every corpus program must agree with the unoptimized interpreter. */
@Tag("outside")
class CorpusAgreementTest {
    private static final int SAMPLE = 60;
    private static final List<String> TARGETS =
            List.of(System.getProperty("shale.targets", "interp,gfx900,gfx803,a660,a630")
                    .split(","));

    @Test
    void theSimulatorsAgreeWithTheInterpreter() throws IOException {
        List<Path> programs = Corpus.sample(SAMPLE);
        List<String> failures = new ArrayList<>();
        List<Path> idle = programs.stream()
                .filter(program -> !compare(program, failures))
                .map(Path::getFileName)
                .toList();
        System.out.printf(
                "%d of %d programs gave results that depend on the inputs; not %s%n",
                programs.size() - idle.size(), programs.size(), idle);
        assertTrue(failures.isEmpty(), () -> String.join("\n", failures));
        assertTrue(idle.size() <= programs.size() / 10, idle::toString);
    }

    /** Returns whether any inputs made the program finish and write something to compare. */
    private static boolean compare(Path program, List<String> failures) {
        Optional<Reference> reference = Reference.find(
                Fixture.load(request("interp", program).optimizing(false).build()));
        for (String target : TARGETS) {
            String name = program.getFileName() + " on " + target + ": ";
            try {
                reference
                        .flatMap(expected -> expected.difference(
                                Fixture.load(request(target, program).build())))
                        .ifPresent(text -> failures.add(name + text));
            } catch (SimulationException | AssertionError e) {
                failures.add(name + e.getMessage());
            }
        }
        return reference.isPresent();
    }

    /** A workgroup whose size is left to the application gets one wave. */
    private static CompileRequest.Draft request(String target, Path program) {
        boolean sized = new String(new UserPath(program.toString(), program).read(), StandardCharsets.UTF_8)
                .contains("local_size_x_id = 0");
        return Corpus.request(target, program)
                .state(new PipelineState(sized ? Map.of(0, "64") : Map.of(), Map.of(), Map.of(), List.of(), false));
    }
}
