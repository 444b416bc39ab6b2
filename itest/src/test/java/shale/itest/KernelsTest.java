package shale.itest;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the shared kernels with {@code shale run}, and compares their buffers with those that lavapipe gave. */
@Tag("outside")
class KernelsTest {
    @TempDir
    Path folder;

    static Stream<String> configurations() {
        return Configurations.chosen(
                "-t interp",
                "-t interp -O0",
                "-t gfx900 --set lower.bool.size=1",
                "-t interp --set lower.bool.size=8",
                "-t interp --set lower.bool.size=16",
                "-t interp --set lower.bool.size=32",
                "-t gfx900",
                "-t gfx900 -O0",
                "-t gfx900 --set lower.bool.size=8",
                "-t gfx900 --set lower.bool.size=16",
                "-t gfx900 --set lower.bool.size=32",
                "-t gfx900 --set lower.imad24.enabled=false",
                "-t gfx803",
                "-t gfx803 -O0",
                "-t gfx900 --set gfx900.max-vgprs=12 --set gfx900.max-sgprs=20",
                "-t gfx803 -O0 --set gfx803.max-vgprs=12 --set gfx803.max-sgprs=20",
                "-t a660",
                "-t a660 --set lower.bool.size=32",
                "-t a660 --set lower.imad24.enabled=false",
                "-t a660 --set a660.max-registers=8",
                "-t a630",
                "-t a630 -O0");
    }

    @ParameterizedTest
    @MethodSource("configurations")
    void everyKernelGivesItsExpectedBuffer(String configuration) throws IOException {
        assertAll(SharedKernel.all().stream().map(kernel -> () -> kernel.check(run(configuration, kernel.source()))));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soDoesGlslcsModuleOfIt(boolean optimizing) throws IOException {
        assertAll(SharedKernel.all().stream().map(kernel -> () -> {
            Path module = Tools.glslc(folder, kernel.source(), optimizing);
            for (String target : List.of("interp", "gfx900", "a660")) {
                kernel.check(run("-t " + target, module));
            }
        }));
    }

    private byte[] run(String configuration, Path program) throws IOException {
        String[] command = Configurations.command(
                "run",
                configuration,
                "--validate",
                program.toString(),
                "--buffer",
                "0:0=" + SharedKernel.input(),
                "--save",
                "0:0=result");
        Outcome outcome = Fixture.shale(folder, command);
        assertEquals(0, outcome.status(), program.getFileName() + ": " + outcome.errors());
        return Files.readAllBytes(folder.resolve("result"));
    }
}
