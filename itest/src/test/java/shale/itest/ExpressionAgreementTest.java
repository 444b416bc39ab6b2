package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** Rules and instruction selection merge neighbouring opcodes. What they make must give the opcode table's results. */
class ExpressionAgreementTest {
    private static final List<String> TARGETS =
            List.of(System.getProperty("shale.targets", "interp,gfx900,gfx803").split(","));

    static LongStream seeds() {
        long first = Long.getLong("shale.seed", 0);
        return LongStream.range(
                first, first + Integer.getInteger("shale.kernels", Boolean.getBoolean("shale.whole") ? 5000 : 60));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheTable(long seed) {
        int bytes = KernelText.offset(RandomExpressions.LANES, 0);
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        RandomExpressions kernel =
                new RandomExpressions(seed, device.bindBuffer(new Binding(0, 0, 0), new byte[bytes]));
        for (String target : TARGETS) {
            Buffer results = device.bindBuffer(new Binding(0, 1, 0), new byte[bytes]);
            Fixture.load(target, Fixture.compile(target, "expressions.ir", kernel.text()))
                    .dispatch(device, 1, 1, 1);
            Optional<String> mistake = kernel.mistake(results);
            assertTrue(mistake.isEmpty(), () -> "on " + target + ", " + mistake.orElseThrow() + "\n" + kernel.text());
        }
    }
}
