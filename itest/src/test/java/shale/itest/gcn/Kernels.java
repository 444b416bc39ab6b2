package shale.itest.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import shale.itest.Fixture;
import shale.itest.Outcome;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** Runs compute shaders that read random bytes at set 0, binding 0 and write binding 1. */
final class Kernels {
    private static final int BYTES = 1 << 15;
    private static final List<String> CONFIGURATIONS =
            List.of("-t gfx900 -O0", "-t gfx803 -O0", "-t gfx900", "-t gfx803 --set lower.bool.size=16");

    private Kernels() {}

    /** One of these tests' own shaders. */
    static Path resource(String name) {
        return Fixture.ROOT.resolve("itest/src/test/resources/gcn").resolve(name);
    }

    /** A shader in IR round a body, which can use {@code %lane}, {@code %input} and {@code %output}. */
    static String ir(String body) {
        return """
                shale_ir 1
                shader compute
                workgroup_size 64, 1, 1
                shared_bytes 8192
                scratch_bytes 128
                variable @in storage_buffer struct "In" {"words" array[](uint32) stride=4} set=0 binding=0
                variable @out storage_buffer struct "Out" {"words" array[](uint32) stride=4} set=0 binding=1
                {
                %lane:32 = load_built_in built_in=local_invocation_id component=0
                %input:32 = resource @in index=0
                %output:32 = resource @out index=0
                """ + body + "}\n";
    }

    /** Checks that both chips, optimizing or not, write what the unoptimized interpreter writes. */
    static void assertAgree(Path folder, String name, String text) throws IOException {
        Files.write(folder.resolve("input"), input(text));
        Files.write(folder.resolve("zeros"), new byte[BYTES]);
        Files.writeString(folder.resolve(name), text);
        byte[] expected = run(folder, name, "-t interp -O0");
        assertFalse(Arrays.equals(expected, new byte[BYTES]), "the shader writes nothing");
        for (String configuration : CONFIGURATIONS) {
            assertArrayEquals(expected, run(folder, name, configuration), configuration);
        }
    }

    /** Checks that llc's code for one of these tests' shaders writes what the interpreter writes. */
    static void assertAgreeThroughLlvm(String name, String text) {
        assertArrayEquals(dispatch("interp", name, text), dispatch("llvm", name, text));
    }

    private static long[] dispatch(String target, String name, String text) {
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        device.bindBuffer(new Binding(0, 0, 0), input(text));
        Buffer output = device.bindBuffer(new Binding(0, 1, 0), new byte[BYTES]);
        Fixture.load(target, Fixture.compile(target, name, text)).dispatch(device, 1, 1, 1);
        return LongStream.range(0, BYTES / Long.BYTES)
                .map(i -> output.load(i * Long.BYTES, Long.BYTES))
                .toArray();
    }

    private static byte[] input(String text) {
        byte[] input = new byte[BYTES];
        new Random(text.hashCode()).nextBytes(input);
        return input;
    }

    private static byte[] run(Path folder, String name, String configuration) throws IOException {
        String command = "run " + name + " --validate --buffer 0:0=input --buffer 0:1=zeros --save 0:1=output ";
        Outcome outcome = Fixture.shale(folder, (command + configuration).split(" "));
        assertEquals(0, outcome.status(), configuration + ": " + outcome.errors());
        return Files.readAllBytes(folder.resolve("output"));
    }
}
