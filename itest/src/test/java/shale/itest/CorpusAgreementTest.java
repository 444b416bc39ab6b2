package shale.itest;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.service.PipelineState;
import shale.launcher.io.UserPath;
import shale.sim.core.SimulationException;

/**
 * On seeded inputs, the simulated code of every corpus program must give what the unoptimized interpreter gives. A
 * result agrees if it is within {@link #TOLERANCE}, relative or absolute. Optimizing changes rounding, and a shader may
 * turn that into a step, so {@link #STRAY_SHARE} of the results that a program writes may differ.
 */
@Tag("outside")
class CorpusAgreementTest {
    private static final double TOLERANCE = 1e-2;
    private static final double STRAY_SHARE = 0.02;
    private static final int SEEDS = 6;
    private static final int SAMPLE = 60;
    private static final List<String> TARGETS =
            List.of(System.getProperty("shale.targets", "gfx900,gfx803").split(","));

    /**
     * These sample in divergent control flow or leave a channel unwritten. They get images of one level, and the zeros
     * that the interpreter gives for undefined values are not compared.
     */
    private static final Set<String> PARTLY_UNDEFINED = Set.of(
            "crt-nobody-bezel-reflections.vert", "super-xbr-pass1.vert", "shadowmappingomni-cubemapdisplay.vert");

    @Test
    void theSimulatorsAgreeWithTheInterpreter() throws IOException {
        List<Path> programs = new ArrayList<>(Corpus.programs());
        if (!Boolean.getBoolean("shale.whole")) {
            Collections.shuffle(programs, new Random(1));
            programs = programs.subList(0, Math.min(SAMPLE, programs.size()));
        }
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

    /** Compares on the first seed for which the program finishes and writes something, and returns whether one does. */
    private static boolean compare(Path program, List<String> failures) {
        List<CompiledStage> reference = Fixture.compiler()
                .compile(request("interp", program).optimizing(false).build())
                .stages();
        List<Shader> declarations =
                reference.stream().map(CompiledStage::shader).toList();
        boolean partlyUndefined =
                PARTLY_UNDEFINED.contains(program.getFileName().toString());
        for (int seed = partlyUndefined ? 1 : 0; seed < SEEDS; seed++) {
            double[] expected = finished(reference, declarations, seed);
            long written = written(expected, new SeededInputs(declarations, seed).storage());
            if (written > (reference.size() == 1 ? 0 : SeededRun.POSITIONS)
                    && !Arrays.equals(expected, finished(reference, declarations, seed + SEEDS))) {
                for (String target : TARGETS) {
                    String name = program.getFileName() + " on " + target + " with seed " + seed + ": ";
                    try {
                        List<CompiledStage> stages = Fixture.compiler()
                                .compile(request(target, program).build())
                                .stages();
                        difference(
                                        expected,
                                        SeededRun.results(target, stages, declarations, seed),
                                        written,
                                        partlyUndefined)
                                .ifPresent(text -> failures.add(name + text));
                    } catch (RuntimeException e) {
                        failures.add(name + e);
                    }
                }
                return true;
            }
        }
        return false;
    }

    /** A workgroup whose size is left to the application gets one wave. */
    private static CompileRequest.Draft request(String target, Path program) {
        boolean sized = new String(new UserPath(program.toString(), program).read(), StandardCharsets.UTF_8)
                .contains("local_size_x_id = 0");
        return Corpus.request(target, program)
                .state(new PipelineState(sized ? Map.of(0, "64") : Map.of(), Map.of(), Map.of(), List.of(), false));
    }

    /** The interpreter's results; none if these inputs make the program run too long or index past an array of descriptors. */
    private static double[] finished(List<CompiledStage> reference, List<Shader> declarations, int seed) {
        try {
            return SeededRun.results("interp", reference, declarations, seed);
        } catch (SimulationException e) {
            assertNotEquals(SimulationException.Reason.CODE, e.reason(), e::getMessage);
            return new double[0];
        }
    }

    /** Counts the finite results that are neither zero nor what storage held before. Storage comes last. */
    private static long written(double[] results, double[] storageBefore) {
        int start = results.length - storageBefore.length;
        return IntStream.range(0, results.length)
                .filter(index -> Double.isFinite(results[index])
                        && results[index] != (index < start ? 0 : storageBefore[index - start]))
                .count();
    }

    /** Where the interpreter's result is not finite, the default float mode lets an optimized program give anything. */
    private static Optional<String> difference(
            double[] expected, double[] actual, long written, boolean partlyUndefined) {
        int[] strays = IntStream.range(0, expected.length)
                .filter(index -> Double.isFinite(expected[index]) && !(partlyUndefined && expected[index] == 0))
                .filter(index -> !(Math.abs(actual[index] - expected[index])
                        <= TOLERANCE * Math.max(1, Math.abs(expected[index]))))
                .toArray();
        return strays.length <= STRAY_SHARE * written
                ? Optional.empty()
                : Optional.of("%d of %d results differ; number %d is %s, not %s"
                        .formatted(strays.length, written, strays[0], actual[strays[0]], expected[strays[0]]));
    }
}
