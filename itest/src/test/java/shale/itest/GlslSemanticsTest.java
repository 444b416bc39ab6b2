package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The corners of the language must mean to our GLSL frontend what they mean to glslc. */
@Tag("outside")
class GlslSemanticsTest {
    private static final int BUFFERS = 3;
    private static final byte[] ZEROS = new byte[2048];

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"values", "control", "built-ins", "layouts"})
    void theSourceRunsAsGlslcsModuleDoes(String name) throws IOException, InterruptedException {
        Path source = Fixture.ROOT.resolve("itest/src/test/resources/semantics/" + name + ".comp");
        byte[][] expected = run("-t interp -O0", Tools.glslc(folder, source, false));
        assertFalse(Arrays.equals(ZEROS, expected[0]));
        for (String configuration : List.of("-t interp -O0", "-t interp", "-t gfx900", "-t gfx803", "-t a660")) {
            assertArrayEquals(expected, run(configuration, source), configuration);
        }
    }

    private byte[][] run(String configuration, Path program) throws IOException {
        Files.write(folder.resolve("zeros"), ZEROS);
        List<String> arguments = new ArrayList<>(List.of("--validate", program.toString()));
        for (int binding = 0; binding < BUFFERS; binding++) {
            arguments.addAll(List.of("--buffer", "0:" + binding + "=zeros", "--save", "0:" + binding + "=" + binding));
        }
        Fixture.shale(folder, Configurations.command("run", configuration, arguments.toArray(String[]::new)))
                .succeeded();
        byte[][] buffers = new byte[BUFFERS][];
        for (int binding = 0; binding < BUFFERS; binding++) {
            buffers[binding] = Files.readAllBytes(folder.resolve(Integer.toString(binding)));
        }
        return buffers;
    }
}
