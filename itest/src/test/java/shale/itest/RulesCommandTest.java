package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesCommandTest {
    private static final String SHADER = """
            shale_ir 1
            shader fragment
            {
              %a:32 = load_input location=0 interpolation=flat
              %b:32 = load_input location=1 interpolation=flat
              %r:32 = isub %a, %b
              %s:32 = isub %r, 7
              store_output data=%s
            }
            """;

    @TempDir
    Path folder;

    private Outcome check(String rules) throws IOException {
        Files.writeString(folder.resolve("my.rules"), rules);
        return Fixture.shale(folder, "rules", "check", "my.rules");
    }

    @Test
    void acceptsSoundRules() throws IOException {
        Outcome outcome = check("""
                fneg(fneg(a)) => a
                ~fadd(a, 0.0) => a
                fmul@32(a, 2.0@32) => fadd(a, a)
                imul(a@32, #b) if is_power_of_two(b) => ishl(a, find_lsb(b))
                """);
        assertTrue(outcome.succeeded().startsWith("my.rules: 4 rules hold"), outcome.output());
        assertEquals("", outcome.errors());
    }

    @ParameterizedTest
    @ValueSource(strings = {"fadd(a, 0.0) => a", "imul(a@32, b) => imul24(a, b)", "fmul(a, 0.0) => 0.0"})
    void refusesAnUnsoundRule(String rule) throws IOException {
        check(rule).failed(1, "my.rules:1:1: error:", "counterexample: with a@32 = ", rule);
    }

    @Test
    void saysWhichFileIsMissing() {
        Fixture.shale(folder, "rules", "check", "absent.rules").failed(1, "absent.rules");
    }

    @Test
    void aPlugInRuleThatAShippedOneWouldUndoStillTakesEffect() throws IOException {
        Files.writeString(folder.resolve("a.ir"), SHADER);
        Files.createDirectory(folder.resolve("plugins"));
        Files.writeString(
                folder.resolve("plugins/my.rules"), "split: isub(a, b) if !is_constant(b) => iadd(a, ineg(b))");
        Outcome outcome = Fixture.shale(
                folder,
                "compile",
                "-t",
                "gfx900",
                "--emit",
                "ir",
                "--plugins",
                "plugins",
                "--explain",
                "split",
                "a.ir");
        assertTrue(outcome.succeeded().contains("ineg"), outcome.output());
        assertTrue(outcome.errors().contains("a.ir:6:3: note: split matches here"), outcome.errors());
    }
}
