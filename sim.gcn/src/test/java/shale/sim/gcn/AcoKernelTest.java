package shale.sim.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import shale.isa.gcn.Chip;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** The simulator must turn another compiler's code into the known results. */
@Tag("outside")
class AcoKernelTest {
    private static final int KERNELS = 37;
    private static final int FIRST_FLOAT = 192;
    private static final int LAST_FLOAT = 319;

    @TestFactory
    Stream<DynamicTest> kernelsGiveTheExpectedBuffers(@TempDir Path folder) throws IOException, InterruptedException {
        List<AcoProgram> programs = new ArrayList<>();
        for (Chip chip : Chip.values()) {
            programs.addAll(AcoProgram.compile(AcoProgram.shared().resolve("kernels"), chip, folder));
        }
        assertEquals(KERNELS * Chip.values().length, programs.size());
        return programs.stream()
                .map(program -> DynamicTest.dynamicTest(program.name() + " on " + program.chip(), () -> run(program)));
    }

    private static void run(AcoProgram program) throws IOException {
        Path kernels = AcoProgram.shared().resolve("kernels");
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        Buffer actual = device.bindBuffer(new Binding(0, 0, 0), Files.readAllBytes(kernels.resolve("input.bin")));
        program.dispatch(device, Chip.WAVE_SIZE);

        Buffer expected =
                new Buffer(Files.readAllBytes(kernels.resolve(program.name().replace(".comp", ".expected"))));
        boolean approximate = program.name().matches("(approx|float(?!-convert))-.*");
        for (int word = 0; word < expected.size() / Integer.BYTES; word++) {
            int wanted = (int) expected.load(word * 4L, 4);
            int got = (int) actual.load(word * 4L, 4);
            if (approximate && word >= FIRST_FLOAT && word <= LAST_FLOAT) {
                float value = Float.intBitsToFloat(wanted);
                assertEquals(value, Float.intBitsToFloat(got), 1e-4 * Math.max(1, Math.abs(value)), "word " + word);
            } else {
                assertEquals(wanted, got, "word " + word);
            }
        }
    }
}
