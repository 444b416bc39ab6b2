package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;

/** The contract of the command line: what goes where, and with which exit status. */
class CommandLineTest {
    private static final String WRONG = "#version 450\nvoid main() {\n\tint a = nothing;\n}\n";
    private static final String INCLUDING = """
            #version 450
            #include "lib dir/a.glsl"
            layout(binding = 0) buffer B { uint word; };
            void main() { word = A + B_VALUE + GIVEN; }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void copyExamples() throws IOException {
        for (String name : List.of("saxpy.comp", "collatz.comp", "palette.comp", "lit.vert", "lit.frag")) {
            Files.copy(Fixture.ROOT.resolve("examples/shaders").resolve(name), folder.resolve(name));
        }
        write("wrong.comp", WRONG);
    }

    private Outcome shale(String line) {
        return Fixture.shale(folder, line.isEmpty() ? new String[0] : line.split(" "));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private static List<JsonObject> rows(String lines) {
        return lines.lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
    }

    @Test
    void theListingGoesToStandardOutputOrAFile() throws IOException {
        Outcome printed = shale("compile -t gfx900 saxpy.comp");
        assertTrue(printed.succeeded().contains("s_endpgm"));
        assertEquals("", printed.errors());
        assertEquals(new Outcome(0, "", ""), shale("compile -t gfx900 saxpy.comp -o out.s"));
        assertEquals(printed.output(), read("out.s"));
    }

    @Test
    void eachStageOfBinaryOutputGetsAFile() throws IOException {
        Files.createDirectory(folder.resolve("out"));
        shale("compile -t gfx900 --emit bin lit.frag lit.vert -o lit.bin").succeeded();
        shale("compile -t gfx900 --emit bin lit.vert saxpy.comp lit.frag -o out")
                .succeeded();
        for (String stage : List.of("vert", "frag")) {
            assertEquals(
                    -1,
                    Files.mismatch(
                            folder.resolve("lit." + stage + ".bin"), folder.resolve("out/lit." + stage + ".bin")));
        }
        assertTrue(Files.size(folder.resolve("out/saxpy.comp.bin")) > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ir", "irb"})
    void storedIrCompilesToTheSameCode(String form) {
        shale("compile -t gfx900 --emit " + form + " lit.vert lit.frag -o stored")
                .succeeded();
        assertEquals(
                shale("compile -t gfx900 lit.vert lit.frag").succeeded(),
                shale("compile -t gfx900 stored").succeeded());
    }

    @Test
    void anErrorShowsItsLineWithACaretAndLeavesTheEarlierOutput() throws IOException {
        write("out.s", "earlier");
        Outcome outcome = shale("compile -t gfx900 saxpy.comp wrong.comp -o out.s");
        outcome.failed(1, "wrong.comp:3:10: error: ", "\n\tint a = nothing;\n\t        ^");
        assertEquals("", outcome.output());
        assertEquals("earlier", read("out.s"));
    }

    @Test
    void diagnosticsComeAsJsonOrInColourOnRequest() {
        JsonObject error = rows(shale("check --diagnostics json wrong.comp")
                        .failed(1)
                        .errors())
                .get(0);
        assertEquals(3, error.get("line").getAsInt());
        assertEquals("error", error.get("severity").getAsString());
        shale("check --diagnostics colour wrong.comp").failed(1, "\u001b[1;31merror:");
        assertFalse(shale("check wrong.comp").errors().contains("\u001b"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2 | Usage: shale                    | ""
            2 | frobnicate                      | frobnicate
            2 | FILE                            | compile -t gfx900
            2 | the targets are                 | compile saxpy.comp
            2 | unknown target 'gfx1'           | compile -t gfx1 saxpy.comp
            2 | --emit                          | compile -t gfx900 --emit wav saxpy.comp
            2 | not a positive number           | stats -t gfx900 --jobs 0 saxpy.comp
            2 | not a positive number           | stats -t gfx900 --repeat x saxpy.comp
            2 | lower.imad24.enabled            | stats -t gfx900 --set nothing=1 saxpy.comp
            2 | 8, 16, 32                       | compile -t gfx900 --set lower.bool.size=7 saxpy.comp
            2 | lower.imad24                    | compile -t gfx900 --print-after nothing saxpy.comp
            2 | would overwrite an input        | compile -t gfx900 saxpy.comp -o ./saxpy.comp
            2 | with -o                         | compile -t gfx900 -MD saxpy.comp
            2 | two outputs                     | compile -t gfx900 --emit bin saxpy.comp collatz.comp -o a.bin
            2 | no server is running            | plugins install a.jar
            1 | read gone.comp: No such file    | compile -t gfx900 gone.comp
            1 | read .: Is a directory          | compile -t gfx900 .
            1 | write gone/a.s: No such file    | compile -t gfx900 saxpy.comp -o gone/a.s
            1 | read gone: No such file         | check --plugins gone saxpy.comp
            1 | read gone: No such file         | check --settings gone saxpy.comp
            1 | is not a pipeline state         | compile -t gfx900 --state lit.vert saxpy.comp
            """)
    void aMistakeGetsAMessageAndItsStatus(int status, String message, String line) {
        assertEquals("", shale(line).failed(status, message).output());
    }

    @Test
    void oneUnwritableOutputStopsThemAll() throws IOException {
        shale("compile -t gfx900 saxpy.comp -o out.s --reflect gone/out.json").failed(1, "cannot write gone/out.json");
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(6, files.count());
        }
    }

    @Test
    void aClosedPipeEndsTheCommand() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(closed, errors, Set.of());
        assertEquals(
                1,
                Fixture.execute(new Invocation(
                        List.of("stats", "-t", "gfx900", "--json", "saxpy.comp", "lit.vert"), folder, terminal)));
        assertEquals(
                "shale: error: cannot write to standard output: Stream closed\n",
                errors.toString(StandardCharsets.UTF_8));
    }

    @Test
    void includesAreFoundAndListedForMake() throws IOException {
        write("main.comp", INCLUDING);
        write(
                "lib dir/a.glsl",
                "#pragma once\n#include \"../lib dir/a.glsl\"\n#include <b.glsl>\nconst uint A = 1u;\n");
        write("system/b.glsl", "#define B_VALUE 20u\n");
        assertTrue(shale("compile -E -Isystem -DGIVEN=300u main.comp")
                .succeeded()
                .replace(" ", "")
                .contains("A+20u+300u"));
        assertTrue(shale("compile -t gfx900 --emit ir -I system -D GIVEN=300u main.comp")
                .succeeded()
                .contains("321"));
        shale("compile -t gfx900 -Isystem -DGIVEN -MD -o main.s main.comp").succeeded();
        assertEquals("main.s: main.comp lib\\ dir/a.glsl system/b.glsl\n", read("main.s.d"));
    }

    @Test
    void theStageCanBeNamed() throws IOException {
        Files.copy(folder.resolve("saxpy.comp"), folder.resolve("saxpy.txt"));
        shale("check saxpy.txt").failed(1, "saxpy.txt:");
        shale("check --stage compute saxpy.txt").succeeded();
    }

    @Test
    void specializationComesFromAnOptionOrTheStateFile() throws IOException {
        write("state.json", "{\"specialization\": {\"0\": 4321}}");
        String specialized =
                shale("compile -t gfx900 --emit ir --spec 0=4321 collatz.comp").succeeded();
        assertNotEquals(
                specialized, shale("compile -t gfx900 --emit ir collatz.comp").succeeded());
        assertEquals(
                specialized,
                shale("compile -t gfx900 --emit ir --state state.json collatz.comp")
                        .succeeded());
        write("state.json", "{\"robust\": true}");
        shale("compile -t gfx900 --state state.json collatz.comp").failed(1, "unknown key 'robust'", "robust_access");
    }

    @Test
    void reflectionHasBindingsAndOffsets() throws IOException {
        shale("compile -t gfx900 --reflect lit.json lit.vert lit.frag").succeeded();
        JsonArray stages =
                JsonParser.parseString(read("lit.json")).getAsJsonObject().getAsJsonArray("stages");
        JsonObject camera = stages.get(0)
                .getAsJsonObject()
                .getAsJsonArray("bindings")
                .get(0)
                .getAsJsonObject();
        assertEquals("uniform_buffer", camera.get("kind").getAsString());
        assertEquals(
                64,
                camera.getAsJsonArray("members")
                        .get(1)
                        .getAsJsonObject()
                        .get("offset")
                        .getAsInt());
        assertEquals("lit.frag", stages.get(1).getAsJsonObject().get("file").getAsString());
    }

    @Test
    void theIrCanBeShownAfterAPass() {
        Outcome outcome = shale("compile -t gfx900 --validate --print-after lower.imad24 palette.comp");
        outcome.failed(0, "// after lower.imad24\n", "24 ");
        assertEquals(shale("compile -t gfx900 palette.comp").succeeded(), outcome.output());
    }

    @Test
    void statsPairsStagesAndCarriesOnPastABadFile() throws IOException {
        write("a \"bad\" one.frag", WRONG);
        Outcome outcome = shale("stats -t gfx900 --json --repeat 2 --jobs 2 .").failed(1);
        List<JsonObject> rows = rows(outcome.output());
        assertEquals(
                List.of(
                        "./a \"bad\" one.frag",
                        "./collatz.comp",
                        "./lit.vert",
                        "./lit.frag",
                        "./palette.comp",
                        "./saxpy.comp",
                        "./wrong.comp"),
                rows.stream().map(row -> row.get("file").getAsString()).toList());
        assertEquals(Set.of("file", "error"), rows.get(0).keySet());
        assertTrue(
                rows.get(2).keySet().containsAll(Set.of("stage", "instructions", "code_bytes", "waves", "compile_ms")));
        assertEquals("fragment", rows.get(3).get("stage").getAsString());
    }

    @Test
    void statsShowsPassesAndRules() {
        String tables = shale("stats -t gfx900 --passes --rules collatz.comp lit.vert lit.frag")
                .succeeded();
        assertTrue(
                tables.contains("\nlower.imad24 ")
                        && tables.contains(".rules:")
                        && tables.contains("3 compiled, 0 failed"),
                tables);
    }

    @Test
    void settingsComeFromTheProjectsFileAndThenTheCommandLine() throws IOException {
        String plain = shale("compile -t gfx900 palette.comp").succeeded();
        write("shale.properties", "\uFEFF# no narrow multiplies\r\ngfx900/lower.imad24.enabled = false \r\n");
        assertNotEquals(plain, shale("compile -t gfx900 palette.comp").succeeded());
        assertTrue(shale("pipeline -t gfx900")
                .succeeded()
                .lines()
                .anyMatch(line -> line.matches(".*shale.lower.imad24 +0\\..*enabled=false")));
        assertEquals(
                plain,
                shale("compile -t gfx900 --set lower.imad24.enabled=true palette.comp")
                        .succeeded());
    }
}
