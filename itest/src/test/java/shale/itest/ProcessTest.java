package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The program as real processes, with a socket path and a temporary folder of the test's own. */
@Timeout(300)
class ProcessTest {
    private static final String SHADER =
            Fixture.ROOT.resolve("examples/shaders/saxpy.comp").toString();

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endStragglers() {
        started.forEach(Process::destroyForcibly);
    }

    private Process start(String... arguments) throws IOException {
        Process process = Fixture.process(folder, arguments).start();
        started.add(process);
        return process;
    }

    private static Outcome finish(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), output, errors);
    }

    @Test
    void eightColdProcessesAllSucceedAndLeaveNothing() throws IOException, InterruptedException {
        for (int i = 0; i < 8; i++) {
            start("compile", "-t", "gfx900", SHADER);
        }
        String expected =
                Fixture.shale(folder, "compile", "-t", "gfx900", SHADER).succeeded();
        for (Process process : started) {
            assertEquals(expected, finish(process).succeeded());
        }
        assertArrayEquals(new String[0], folder.resolve("temporary").toFile().list());
    }

    @Test
    void aKilledServerIsDoneWithoutAndCanBeReplaced() throws IOException, InterruptedException {
        Process server = serve();
        finish(start("plugins", "install", PluginKit.example("acme-backend").toString()))
                .succeeded();
        finish(start("compile", "-t", "acme1", SHADER)).succeeded();
        server.destroyForcibly().waitFor();
        finish(start("compile", "-t", "acme1", SHADER)).failed(2, "unknown target 'acme1'");

        Process next = serve();
        next.toHandle().destroy();
        next.waitFor();
        assertFalse(Files.exists(folder.resolve("socket")));
    }

    private Process serve() throws IOException {
        Process server = start("serve");
        String line = server.errorReader().readLine();
        assertTrue(line.startsWith("shale: serving on "), line);
        return server;
    }
}
