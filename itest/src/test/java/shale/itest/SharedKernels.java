package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** The kernels whose results are known. */
public final class SharedKernels {
    public static final int COUNT = 37;

    private static final int FIRST_FLOAT = 192;
    private static final int LAST_FLOAT = 319;

    private SharedKernels() {}

    /** Has the kernel of a file name run on its input, and checks its buffer. */
    public static void check(String name, Consumer<Device> dispatch) throws IOException {
        Path kernels = Fixture.shared().resolve("kernels");
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        Buffer actual = device.bindBuffer(new Binding(0, 0, 0), Files.readAllBytes(kernels.resolve("input.bin")));
        dispatch.accept(device);

        Buffer expected = new Buffer(Files.readAllBytes(kernels.resolve(name.replace(".comp", ".expected"))));
        boolean approximate = name.matches("(approx|float(?!-convert))-.*");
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
