package shale.itest.aco;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import shale.isa.gcn.Chip;
import shale.itest.SharedKernels;

/** The simulator must turn another compiler's code into the known results. */
@Tag("outside")
class AcoKernelTest {

    @TestFactory
    Stream<DynamicTest> kernelsGiveTheExpectedBuffers(@TempDir Path folder) throws IOException, InterruptedException {
        List<AcoProgram> programs = new ArrayList<>();
        for (Chip chip : Chip.values()) {
            programs.addAll(AcoProgram.compile(AcoProgram.shared().resolve("kernels"), chip, folder));
        }
        assertEquals(SharedKernels.COUNT * Chip.values().length, programs.size());
        return programs.stream()
                .map(program -> DynamicTest.dynamicTest(program.name() + " on " + program.chip(), () -> run(program)));
    }

    private static void run(AcoProgram program) throws IOException {
        SharedKernels.check(program.name(), device -> program.dispatch(device, Chip.WAVE_SIZE));
    }
}
