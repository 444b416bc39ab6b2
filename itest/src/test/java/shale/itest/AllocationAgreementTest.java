package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random kernels give the interpreter's results on every GPU, also when most of their values must be spilled. */
class AllocationAgreementTest {
    private static final String[] CONFIGURATIONS = {
        "-t gfx900",
        "-t gfx803 -O0",
        "-t gfx900 --set gfx900.max-vgprs=14 --set gfx900.max-sgprs=28",
        "-t gfx803 --set gfx803.max-vgprs=24 --set gfx803.max-sgprs=16",
        "-t a660",
        "-t a630 -O0 --set lower.bool.size=32",
        "-t a660 --set a660.max-registers=14 --set lower.bool.size=8"
    };

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Boolean.getBoolean("shale.whole") ? 600 : 8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithTheInterpreter(long seed) throws IOException {
        byte[] input = new byte[RandomKernel.INPUT_WORDS * Integer.BYTES];
        new Random(seed).nextBytes(input);
        Files.write(folder.resolve("input"), input);
        Files.write(folder.resolve("zeros"), new byte[RandomKernel.OUTPUT_WORDS * Integer.BYTES]);
        Files.writeString(folder.resolve("random.comp"), RandomKernel.of(seed));
        byte[] expected = run("-t interp -O0");
        for (String configuration : CONFIGURATIONS) {
            assertArrayEquals(expected, run(configuration), configuration);
        }
    }

    private byte[] run(String configuration) throws IOException {
        String command = "run random.comp --validate --buffer 0:0=input --buffer 0:1=zeros --save 0:1=output ";
        Outcome outcome = Fixture.shale(folder, (command + configuration).split(" "));
        assertEquals(0, outcome.status(), configuration + ": " + outcome.errors());
        return Files.readAllBytes(folder.resolve("output"));
    }
}
