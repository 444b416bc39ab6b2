package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompiledStage;

/** llc accepts the LLVM IR for the corpus, and its code for the kernels gives their known results. */
@Tag("outside")
class LlvmTest {
    private static final int SAMPLING_STEP = 12;

    static Stream<Path> programs() throws IOException {
        List<Path> all = Corpus.programs();
        int step = Boolean.getBoolean("shale.whole") ? 1 : SAMPLING_STEP;
        return Stream.iterate(0, index -> index < all.size(), index -> index + step)
                .map(all::get);
    }

    static List<Path> kernels() throws IOException {
        try (Stream<Path> files = Files.list(Fixture.shared().resolve("kernels"))) {
            List<Path> kernels = files.filter(file -> file.toString().endsWith(".comp"))
                    .sorted()
                    .toList();
            assertEquals(SharedKernels.COUNT, kernels.size());
            return kernels;
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void llcCompilesTheCorpus(Path program, @TempDir Path folder) throws IOException, InterruptedException {
        for (CompiledStage stage : Fixture.compiler()
                .compile(Corpus.request("llvm", program).build())
                .stages()) {
            assertTrue(Tools.compile(folder, stage.listing()).contains("s_endpgm"));
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void kernelsGiveTheExpectedBuffers(Path kernel) throws IOException {
        String name = kernel.getFileName().toString();
        CompiledStage stage = Fixture.compile("llvm", name, Files.readString(kernel));
        SharedKernels.check(name, device -> Fixture.load("llvm", stage).dispatch(device, 1, 1, 1));
    }
}
