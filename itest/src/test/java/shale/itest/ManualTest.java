package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's swap, the tutorial and the embedding example as the manual prints them, in an installation whose path has a space. */
@Tag("outside")
@Timeout(600)
class ManualTest {
    @TempDir
    Path folder;

    private Path home;

    @BeforeEach
    void install() throws IOException, InterruptedException {
        home = Files.createDirectory(folder.resolve("my shale"));
        shell("""
                cp -R "$ROOT/launcher/target/launcher.jar" "$ROOT/launcher/target/lib" "$ROOT/launcher/target/bundles" .
                cp -R "$ROOT/examples" "$ROOT/dist/src/main/bin" .
                cp "$ROOT/launcher/src/main/sh/start.sh" lib
                ln -s bin/shale shale
                mkdir launcher
                ln -s .. launcher/target
                """);
    }

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Fixture.ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private String shell(String script) throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("ROOT", Fixture.ROOT.toString());
        builder.environment().put("SHALE_SOCKET", folder.resolve("socket").toString());
        int status = builder.start().waitFor();
        assertEquals(0, status, script + Files.readString(log));
        return Files.readString(log);
    }

    private void follow(String page, String... expected) throws IOException, InterruptedException {
        StringBuilder output = new StringBuilder();
        try {
            for (String block : blocks(page, "sh")) {
                output.append(shell(block));
                if (block.contains("&\n")) {
                    Fixture.await(() -> Files.exists(folder.resolve("socket")));
                }
            }
        } finally {
            shell("./shale serve --stop || true");
        }
        for (String text : expected) {
            assertTrue(output.toString().contains(text), text + " is not in:\n" + output);
        }
    }

    @Test
    void theTutorialWorks() throws IOException, InterruptedException {
        follow("plug-ins.md", "_i24", "displaces shale.lower.imad24", "acme.mad16 %", "5 passed, 0 failed");
    }

    @Test
    void theReadmeWorks() throws IOException, InterruptedException {
        follow(
                "../README.md",
                "s_endpgm",
                "mul.s24",
                "madsh.m16",
                "cmps.u.lt hr",
                "cmps.u.lt r",
                "20 passed, 0 failed");
    }

    @Test
    void theEmbeddingExamplePrintsItsListingAndNothingElse() throws IOException, InterruptedException {
        Files.writeString(
                home.resolve("Embed.java"), blocks("embedding.md", "java").get(0));
        String output = shell("java -cp 'launcher.jar:lib/*' Embed.java");
        assertTrue(output.contains("s_endpgm") && output.lines().allMatch(line -> line.startsWith("    ")), output);
    }

    @Test
    void theOtherExamplesBuildOnTheirOwn() throws IOException, InterruptedException {
        String output = shell("""
                mkdir plugins
                for name in acme-rules acme-backend; do
                    mvn -q -B -f examples/$name package -Dshale.lib="$PWD/lib"
                    cp examples/$name/target/$name.jar plugins
                done
                ./shale pipeline -t acme1 --plugins plugins
                """);
        assertTrue(output.contains("acme.rules") && output.contains("acme.backend"), output);
    }
}
