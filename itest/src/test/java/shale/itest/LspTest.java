package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives a real {@code shale lsp} over its standard input and output. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LspTest {
    private static final String HEAD = """
            #version 450\r
            #include "light.glsl"\r
            #include <tone.glsl>\r
            #line 500\r
            void main() { Light sun = Light(vec3(GAIN), VULKAN);\r
            """;

    /** The comment is 9 code points, 10 UTF-16 code units and 15 bytes long. */
    private static final String HALF_TYPED = HEAD + """
            /* é光😀 */  int n = sun.colour; tone(sun.power);
            😀;
            sun.""";

    @TempDir
    Path folder;

    private Process server;
    private Editor editor;

    @AfterEach
    void endServer() {
        server.destroyForcibly();
    }

    @Test
    void servesAnEditorBesideARunningServer() throws IOException, InterruptedException {
        Path shader = Files.createDirectory(folder.resolve("my shaders")).resolve("lit.frag");
        Path beside =
                Files.writeString(shader.resolveSibling("light.glsl"), "struct Light { vec3 colour; float power; };");
        Path onPath = Files.createDirectory(folder.resolve("library")).resolve("tone.glsl");
        Files.writeString(onPath, "/* 😀 */ float tone(float x) { return x; }");
        try (ServerSocketChannel compileServer = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            compileServer
                    .bind(UnixDomainSocketAddress.of(folder.resolve("socket")))
                    .configureBlocking(false);
            server = Fixture.process(folder, "lsp", "-I", "library", "-DGAIN=2.0", "--env", "vulkan")
                    .start();
            editor = new Editor(server);
            editor.ask("initialize", Map.of("capabilities", Map.of()));
            assertNull(compileServer.accept());
        }
        editor.tell("initialized", Map.of());
        editor.write("{malformed");
        reportsErrors(shader);
        answersQuestions(shader, onPath);
        followsEdits(shader, beside);
        checksRules();
        editor.ask("shutdown", Map.of());
        editor.tell("exit", Map.of());
        assertLinesMatch(
                List.of("shale: .*malformed"), server.errorReader().lines().toList());
        assertEquals(0, server.waitFor());
    }

    private void reportsErrors(Path shader) throws IOException {
        editor.open(shader, HALF_TYPED);
        assertLinesMatch(
                List.of(
                        "5:24-30 the initializer needs 'int', but this is 'vec3'",
                        "6:0-2 the character U+1F600 is not allowed outside comments",
                        "7:4-5 expected the name of a member.*",
                        "7:4-5 expected '}'.*"),
                editor.diagnostics(shader, 1));
    }

    private void answersQuestions(Path shader, Path include) throws IOException {
        JsonObject hover = editor.askAt("hover", shader, 5, 24).getAsJsonObject();
        assertEquals(
                "vec3 colour", hover.getAsJsonObject("contents").get("value").getAsString());
        JsonObject definition = editor.askAt("definition", shader, 5, 32)
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        assertEquals(
                Editor.uri(include) + " 0:15-15", definition.get("uri").getAsString() + " " + Editor.range(definition));
        assertEquals(
                List.of("colour", "power"),
                editor.askAt("completion", shader, 7, 4).getAsJsonArray().asList().stream()
                        .map(item -> item.getAsJsonObject().get("label").getAsString())
                        .toList());
    }

    private void followsEdits(Path shader, Path include) throws IOException {
        editor.change(shader, 2, HALF_TYPED + "po");
        editor.change(shader, 3, HEAD + "/* é光😀 */ moon; }");
        assertLinesMatch(List.of("5:11-15 'moon' is not declared.*"), editor.diagnostics(shader, 3));
        editor.change(shader, 4, HEAD + "}");
        assertEquals(List.of(), editor.diagnostics(shader, 4));
        editor.open(include, "struct Light { vec3 colour; float power; };\nfloat unsaved = nothing;");
        assertLinesMatch(
                List.of("1:9-21 .*light.glsl:2:17: 'nothing' is not declared.*"), editor.diagnostics(shader, 4));
    }

    private void checksRules() throws IOException {
        Path rules = folder.resolve("my.rules");
        editor.open(rules, "// é😀\nfadd(a, 0.0) => a\n");
        assertLinesMatch(List.of("(?s)1:0-\\d+ .*"), editor.diagnostics(rules, 1));
    }
}
