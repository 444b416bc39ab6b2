package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompiledStage;

/** The code for the corpus must pass the simulator's checks, and LLVM must assemble each listing to the same bytes. */
@Tag("outside")
class GcnListingTest {
    @TempDir
    Path folder;

    static Stream<Arguments> programs() throws IOException {
        return Corpus.programs().stream()
                .flatMap(program -> Stream.of("gfx900", "gfx803").map(target -> Arguments.of(program, target)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void passesTheChecksAndAssembles(Path program, String target) throws IOException, InterruptedException {
        for (CompiledStage stage : Fixture.compiler()
                .compile(Corpus.request(target, program).build())
                .stages()) {
            Fixture.load(target, stage);
            assertArrayEquals(stage.code().bytes(), Tools.assemble(folder, target, stage.listing()));
        }
    }
}
