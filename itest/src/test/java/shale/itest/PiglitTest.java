package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.launcher.io.UserPath;
import shale.launcher.piglit.TestFiles;

/** Runs the shared lists of piglit's tests. Exactly those in {@code known-failures.txt} may fail or be skipped. */
@Tag("outside")
class PiglitTest {
    private static final Path KNOWN_FAILURES =
            Fixture.ROOT.resolve("itest/src/test/resources/piglit/known-failures.txt");

    /** The share of each list that a run takes, unless it is whole. The generated tests repeat each other more. */
    private static final double WRITTEN_SHARE = 0.3;

    private static final double GENERATED_SHARE = 0.03;

    private static final int ALTERED_STRIDE = 50;

    @TempDir
    Path folder;

    static Stream<String> configurations() {
        return Configurations.chosen(
                "-t interp",
                "-t interp -O0",
                "-t gfx900",
                "-t gfx803",
                "-t a660",
                "-t gfx900 --set gfx900.max-vgprs=20 --set gfx900.max-sgprs=24");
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

    /** The runner shades only what is probed, so this also shows that it looks at what it shaded. */
    @Test
    void aTestFailsOnceItsLastExpectedColourIsAltered() throws IOException {
        Pattern lastChannel = Pattern.compile("(?s)(.*\n(?:relative )?probe [^\n#]*rgba[^\n#]*?)([\\d.]+)(\\)? *\n.*)");
        String list = "@" + Fixture.shared().resolve("piglit/execution.txt");
        List<UserPath> tests = new TestFiles(name -> new UserPath(name, Path.of(name)), null).find(List.of(list));
        int altered = 0;
        for (int index = 0; index < tests.size(); index += ALTERED_STRIDE) {
            Matcher probe = lastChannel.matcher(tests.get(index).readText());
            if (probe.matches()) {
                double alpha = Double.parseDouble(probe.group(2));
                Files.writeString(
                        folder.resolve(altered++ + ".shader_test"),
                        probe.group(1) + (alpha + 0.5) % 1 + probe.group(3));
            }
        }
        String output = Fixture.shale(folder, "test", "-t", "interp", ".").output();
        assertTrue(altered > 0);
        assertEquals(
                altered,
                output.lines()
                        .filter(line -> line.contains(": wrong colour at "))
                        .count(),
                output);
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
