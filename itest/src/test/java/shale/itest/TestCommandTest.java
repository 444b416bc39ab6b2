package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest {
    private static final Path TESTS = Fixture.ROOT.resolve("itest/src/test/resources/piglit");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-t interp", "-t interp -O0", "-t gfx900"})
    void aFolderOfTestsPasses(String configuration) {
        assertEquals(
                "5 passed, 0 failed, 0 skipped\n",
                Fixture.shale(TESTS, Configurations.command("test", configuration, "."))
                        .succeeded());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            draw.shader_test       | (0.25, 1.0, 0.0, 0.5) | (0.27, 1.0, 0.0, 0.5) | FAIL | line 41: wrong colour at (0, 0)
            draw.shader_test       | (0, 30, 40, 10)       | (0, 29, 40, 11)       | FAIL | wrong colour at (0, 29)
            draw.shader_test       | probe rgb 15 5        | probe rgb 150 5       | FAIL | outside the framebuffer
            draw.shader_test       | int pattern           | int patern            | FAIL | no uniform 'patern'
            draw.shader_test       | 0 0 40 30             | 0 0 forty 30          | FAIL | 'forty' is not a number
            draw.shader_test       | rect 0 0 40 30        | rect 0 0              | FAIL | ends too soon
            draw.shader_test       | : vec4(lit            | : vec4(lid            | FAIL | line 26: error:
            draw.shader_test       | ortho                 | blend func            | SKIP | 'blend func' is not supported
            draw.shader_test       | [vertex shader]       | [geometry shader]     | SKIP | [geometry shader] is not supported
            table.shader_test      | 0.25 0.5              | 0.0 0.5               | FAIL | wrong colour
            table.shader_test      | TRIANGLES 0 3         | TRIANGLES 0 6         | FAIL | lacks values for vertex 3
            compute.shader_test    | == 76                 | > 76                  | FAIL | 76 is not > 76
            compute.shader_test    | GL_ARB_compute_shader | GL_ACME_teleport      | SKIP | GL_ACME_teleport is not supported
            unlinkable.shader_test | vec3                  | vec4                  | FAIL | invalid, but was linked
            unlinkable.shader_test | = gl_Vertex           | = nothing             | FAIL | line 7: error:
            invalid.frag           | = 1                   | = vec4(1)             | FAIL | invalid, but was accepted
            invalid.frag           | fail                  | pass                  | FAIL | line 5: error:
            invalid.frag           | [config]              | none                  | FAIL | this is not a test
            """)
    void anAlteredTestDoesNotPass(String name, String from, String to, String verdict, String reason)
            throws IOException {
        Files.writeString(
                folder.resolve(name), Files.readString(TESTS.resolve(name)).replace(from, to));
        Outcome outcome = Fixture.shale(folder, "test", "-t", "interp", name);
        boolean fails = verdict.equals("FAIL");
        assertEquals(fails ? 1 : 0, outcome.status());
        assertTrue(outcome.output().startsWith(verdict + " " + name + ": "), outcome.output());
        assertTrue(outcome.output().contains(reason), outcome.output());
        assertTrue(outcome.output()
                .endsWith(fails ? "0 passed, 1 failed, 0 skipped\n" : "0 passed, 0 failed, 1 skipped\n"));
    }

    @Test
    void aListStartsFromTheRoot() throws IOException {
        Files.writeString(folder.resolve("list"), "\uFEFF# Two of them.\r\ninvalid.frag\r\n\r\ntable.shader_test");
        assertEquals(
                "2 passed, 0 failed, 0 skipped\n",
                Fixture.shale(folder, "test", "-t", "interp", "--root", TESTS.toString(), "@list")
                        .succeeded());
        Fixture.shale(folder, "test", "-t", "interp", "@list").failed(1, "invalid.frag, which is not found");
    }

    @Test
    void aFolderWithoutTestsIsRefused() {
        Fixture.shale(folder, "test", "-t", "interp", ".").failed(1, "there are no tests in .");
    }

    @Test
    void aShaderTestIsAProgramToOtherCommands() {
        String figures = Fixture.shale(TESTS, "stats", "-t", "gfx900", "--json", "draw.shader_test")
                .succeeded();
        assertEquals(
                2,
                figures.lines()
                        .filter(line -> line.contains("\"instructions\""))
                        .count(),
                figures);
        assertTrue(Fixture.shale(TESTS, "compile", "-t", "gfx900", "compute.shader_test")
                .succeeded()
                .contains("s_endpgm"));
    }
}
