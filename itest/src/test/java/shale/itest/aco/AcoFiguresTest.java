package shale.itest.aco;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shale.backend.gcn.encode.CycleEstimate;
import shale.ir.api.compiler.CompiledStage;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Decoder;
import shale.itest.Corpus;
import shale.itest.Fixture;

/** Over the corpus, one model of cycles gives our code at most 1.05 times what it gives ACO's, as a geometric mean. */
@Tag("outside")
class AcoFiguresTest {
    private static final double LIMIT = 1.05;

    @ParameterizedTest
    @EnumSource(Chip.class)
    void takesNoLongerThanAcosCode(Chip chip, @TempDir Path folder) throws IOException, InterruptedException {
        Map<String, Long> peer = new HashMap<>();
        for (AcoProgram program : AcoProgram.compile(Fixture.shared().resolve("corpus"), chip, folder)) {
            peer.put(
                    program.name(),
                    CycleEstimate.of(Decoder.decode(program.code(), program.code().length, chip), chip));
        }
        List<Double> ratios = new ArrayList<>();
        for (Path program : Corpus.programs()) {
            for (CompiledStage stage : Fixture.compiler()
                    .compile(Corpus.request(chip.targetName(), program).build())
                    .stages()) {
                String name =
                        Path.of(stage.shader().sources().name(0)).getFileName().toString();
                ratios.add((double) stage.code().statistics().get("cycles") / peer.get(name));
            }
        }
        double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
        System.out.printf("%s: %.3f of ACO's estimated cycles over %d files%n", chip.targetName(), mean, ratios.size());
        assertTrue(mean <= LIMIT, () -> "the mean is " + mean);
    }
}
