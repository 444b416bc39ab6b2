package shale.itest;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways to compare compiles: the HTML page, and {@code stats --baseline}. */
class ReportTest {
    private static final String SHADERS =
            Fixture.ROOT.resolve("examples/shaders").toString();

    @TempDir
    Path folder;

    @Test
    void sourceIrAndMachineCodeAreLinkedByLine() throws IOException {
        Files.writeString(folder.resolve("a.comp"), """
                #version 450
                layout(binding = 0) buffer B { float x[]; };
                void main() {
                #line 100
                    x[gl_LocalInvocationID.x] = floor(x[gl_GlobalInvocationID.x]);
                }
                """);
        String page = Fixture.shale(folder, "report", "-t", "gfx900", "--versus", "gfx803", "a.comp")
                .succeeded();
        List<String> linked = page.lines()
                .filter(line -> line.contains("<div data-line=\"5\">"))
                .toList();
        for (String text : List.of("floor(x[", "ffloor", "v_floor_f32")) {
            assertTrue(linked.stream().anyMatch(line -> line.contains(text)), text);
        }
        for (String part : List.of("<h3>gfx900</h3>", "<h3>gfx803</h3>", "class=\"plot\"", "class=\"graph\"")) {
            assertTrue(page.contains(part), part);
        }
        assertFalse(page.contains("http"), "the page needs nothing else");
    }

    @Test
    void markupInAShaderOrItsNameStaysText() throws IOException {
        String name = "<img src=x>&\".comp";
        Files.writeString(
                folder.resolve(name), "#version 450\n// </div><script>alert(1)</script> %d\nvoid main() {}\n");
        Fixture.shale(folder, "report", "-t", "gfx900", name, "-o", "page.html").succeeded();
        String page = Files.readString(folder.resolve("page.html"));
        assertFalse(page.contains("<img") || page.contains("<script>alert"));
        assertTrue(page.contains("&lt;img src=x&gt;&amp;&quot;.comp")
                && page.contains("&lt;script&gt;alert(1)&lt;/script&gt; %d"));
    }

    private Outcome against(String baseline, String... options) throws IOException {
        Files.writeString(folder.resolve("old.jsonl"), baseline);
        List<String> arguments = new ArrayList<>(List.of("stats", "-t", "gfx900", "--baseline", "old.jsonl", SHADERS));
        arguments.addAll(List.of(options));
        return Fixture.shale(folder, arguments.toArray(String[]::new));
    }

    @Test
    void aBaselineOfTheSameCompilerShowsNoChange() throws IOException {
        String output = against(Fixture.shale(folder, "stats", "-t", "gfx900", "--json", SHADERS)
                        .succeeded())
                .succeeded();
        assertTrue(output.contains("6 compared, 0 new, 0 only in the baseline") && !output.contains("verdict"), output);
    }

    @Test
    void aRegressionPastTheThresholdFails() throws IOException {
        String baseline = """
                {"file": "shaders/saxpy.comp", "waves": 20, "compile_ms": 0}
                {"file": "shaders/lit.frag", "instructions": 100000}
                {"file": "elsewhere/palette.comp", "instructions": 1}
                """;
        String output = against(baseline).failed(1, "worse: 1").output();
        assertTrue(
                Pattern.compile("helped .*lit.frag +instructions.*\nhurt .*saxpy.comp +waves +20 +10 +-50.00%")
                        .matcher(output)
                        .find(),
                output);
        assertTrue(output.contains("2 compared, 4 new, 1 only in the baseline"), output);
        against(baseline, "--threshold", "49").failed(1);
        against(baseline, "--threshold", "50").succeeded();
    }

    @Test
    void aBaselineThatTellsNothingIsAnError() throws IOException {
        against("").failed(1, "none of these shaders");
        against("{\"file\": \"a\"}\n[1]\n").failed(1, "old.jsonl:2 is not a line");
    }
}
