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
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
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
        Launch launch = new Launch(
                program.chip(),
                program.code().length,
                new Launch.Resources(
                        Math.min(program.figure("SGPRs"), Chip.SGPR_LIMIT),
                        program.figure("VGPRs"),
                        program.figure("LDS size"),
                        program.figure("Scratch size") / Chip.WAVE_SIZE),
                FloatMode.DEFAULT,
                Stream.of(Argument.Kind.SCRATCH_BASE, Argument.Kind.DESCRIPTOR_SET, Argument.Kind.SCRATCH_OFFSET)
                        .map(Argument::of)
                        .toList(),
                List.of(new DescriptorRange(0, 0, DescriptorRange.Kind.BUFFER, 1, 0)),
                new StageSettings.Compute(Chip.WAVE_SIZE, 1, 1, 3));
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        Buffer actual = device.bindBuffer(new Binding(0, 0, 0), Files.readAllBytes(kernels.resolve("input.bin")));
        GcnSimulator.load(program.code(), launch).dispatch(device, 1, 1, 1);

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
