package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the shared lists of piglit's tests. Exactly those in {@code known-failures.txt} may fail or be skipped. */
@Tag("outside")
class PiglitTest {
    private static final Path KNOWN_FAILURES =
            Fixture.ROOT.resolve("itest/src/test/resources/piglit/known-failures.txt");

    /** The share of each list that a run takes, unless it is whole. The generated tests repeat each other more. */
    private static final double WRITTEN_SHARE = 0.3;

    private static final double GENERATED_SHARE = 0.03;

    @TempDir
    Path folder;

    static Stream<String> configurations() {
        return Configurations.chosen("-t interp", "-t interp -O0", "-t gfx900", "-t gfx803");
    }

    @ParameterizedTest
    @MethodSource("configurations")
    void executionTestsPass(String configuration) throws IOException {
        check("execution.txt", configuration);
    }

    @Test
    void compileTestsPass() throws IOException {
        check("compile.txt", "-t interp");
    }

    private void check(String list, String configuration) throws IOException {
        List<String> known = Files.readAllLines(KNOWN_FAILURES);
        Random random = new Random(configuration.hashCode());
        List<String> tests = Files.readAllLines(
                        Fixture.shared().resolve("piglit").resolve(list))
                .stream()
                .filter(test -> Boolean.getBoolean("shale.whole")
                        || known.contains(test)
                        || random.nextDouble() < (test.startsWith("tests/") ? WRITTEN_SHARE : GENERATED_SHARE))
                .toList();
        Files.write(folder.resolve(list), tests);
        Outcome outcome =
                Fixture.shale(folder, Configurations.command("test", configuration, "--validate", "@" + list));
        assertTrue(outcome.output().endsWith(" skipped\n"), outcome.errors());
        List<String> surprises = new ArrayList<>();
        List<String> expected = new ArrayList<>(tests);
        expected.retainAll(known);
        for (String line : outcome.output()
                .lines()
                .filter(each -> each.matches("(FAIL|SKIP) .*"))
                .toList()) {
            if (!expected.remove(line.substring("FAIL ".length(), line.indexOf(": ")))) {
                surprises.add(line);
            }
        }
        expected.forEach(test -> surprises.add("PASS " + test + ": it is listed as a known failure"));
        assertEquals("", String.join("\n", surprises));
    }
}
