package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"interp", "gfx900", "gfx803"})
    void randomKernelsAgreeWithTheInterpreter(String target) {
        String seed = Integer.toString(target.hashCode());
        Outcome outcome = Fixture.shale(folder, "fuzz", "-t", target, "--validate", "--seed", seed, "--count", "10");
        assertEquals("10 passed, 0 failed, 0 skipped\n", outcome.output());
    }

    @Test
    void aSeedAlwaysGivesTheSameValidKernel() throws IOException {
        String kernel = Fixture.shale(folder, "fuzz", "--print", "--seed", "7").succeeded();
        assertEquals(
                kernel, Fixture.shale(folder, "fuzz", "--print", "--seed", "7").succeeded());
        Files.writeString(folder.resolve("seven.comp"), kernel);
        Fixture.shale(folder, "check", "seven.comp").succeeded();
    }
}
