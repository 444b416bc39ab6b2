package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import shale.launcher.command.Commands;
import shale.launcher.host.Host;
import shale.launcher.host.Installation;
import shale.launcher.host.PluginFolder;
import shale.launcher.io.UserPath;
import shale.launcher.server.Client;
import shale.launcher.server.Server;

/** A server in this JVM, on a socket in the test's own folder, and the real client. */
@Timeout(120)
class ServerTest {
    private static final String RULE = "imul(a@32, 150) => iadd(imul(a, 149), a)";
    private static final String[] COMPILE = {"compile", "-t", "gfx900", "palette.comp"};
    private static final int NOT_SERVED = -1;

    private final Host host = Host.start(Fixture.INSTALLATION);
    private final List<String> log = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Path socket;
    private Path plugins;
    private Server server;

    @BeforeEach
    void start() throws IOException {
        Files.copy(Fixture.ROOT.resolve("examples/shaders/palette.comp"), folder.resolve("palette.comp"));
        socket = folder.resolve("socket");
        plugins = Files.createDirectory(folder.resolve("plugins"));
        server = new Server(socket, host, new PluginFolder(new UserPath("plugins", plugins), host.plugins()), log::add);
        new Thread(() -> server.serve(Commands::execute)).start();
    }

    @AfterEach
    void stop() {
        server.close();
        host.close();
    }

    private Outcome client(String... arguments) {
        return Outcome.of(
                folder,
                List.of(arguments),
                invocation ->
                        Client.forward(socket, Fixture.INSTALLATION, invocation).orElse(NOT_SERVED));
    }

    @Test
    void resultsAreThoseOfALocalRunAndSettingsDoNotLeak() throws IOException {
        Files.writeString(folder.resolve("wrong.frag"), "void main() { é }");
        for (String line : List.of(
                "compile -t gfx900 palette.comp --set lower.imad24.enabled=false",
                "compile -t gfx900 palette.comp",
                "compile -t gfx900 palette.comp --emit bin --print-after all",
                "check wrong.frag gone.frag",
                "compile --nonsense",
                "pipeline -t gfx900")) {
            assertEquals(Fixture.shale(folder, line.split(" ")), client(line.split(" ")), line);
        }
        client("compile", "-t", "gfx900", "palette.comp", "-o", "out.s").succeeded();
        assertEquals(client(COMPILE).output(), Files.readString(folder.resolve("out.s")));
    }

    @Test
    void onlyItsOwnerCanOpenTheSocket() throws IOException {
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)));
    }

    @Test
    void pluginsAreInstalledListedAndRemovedLive() throws IOException {
        String original = client(COMPILE).succeeded();
        client("plugins", "install", PluginKit.example("acme-mad16").toString()).succeeded();
        assertTrue(client("plugins", "list").succeeded().contains("acme.mad16  1.0.0"));
        assertNotEquals(original, client(COMPILE).succeeded());
        Files.writeString(folder.resolve("bad.rules"), "fmul(a, 0.0) => 0.0");
        client("plugins", "install", "bad.rules").failed(1, "refused", "bad.rules:1:");
        client("plugins", "remove", "nobody").failed(1, "acme.mad16");
        client("plugins", "remove", "acme.mad16").succeeded();
        assertEquals(original, client(COMPILE).succeeded());
    }

    @Test
    void theFolderIsFollowedThroughAHalfWrittenJar() throws IOException {
        String original = client(COMPILE).succeeded();
        byte[] jar = Files.readAllBytes(PluginKit.example("acme-mad16"));
        Path file = Files.write(plugins.resolve("acme.jar"), Arrays.copyOf(jar, jar.length / 2));
        Fixture.await(() -> log.stream().anyMatch(line -> line.startsWith("refused")));
        assertEquals(original, client(COMPILE).succeeded());

        Files.write(file, jar);
        Fixture.await(() -> !host.plugins().list().isEmpty());
        String swapped = client(COMPILE).succeeded();
        assertNotEquals(original, swapped);

        Files.write(file, Arrays.copyOf(jar, 10));
        Files.writeString(plugins.resolve("a.rules"), RULE);
        assertNotEquals(swapped, client(COMPILE).succeeded());
        assertEquals(2, host.plugins().list().size());

        Files.delete(file);
        Files.delete(plugins.resolve("a.rules"));
        assertEquals(original, client(COMPILE).succeeded());
    }

    @Test
    void aCommandThatNamesOtherPluginsRunsByItself() {
        assertEquals(new Outcome(NOT_SERVED, "", ""), client("settings", "--plugins", "."));
        client("settings", "--plugins", "./plugins").succeeded();
    }

    @Test
    void aClientOfAnotherBuildRunsByItself() throws IOException {
        Files.createDirectory(folder.resolve("lib"));
        Files.createDirectory(folder.resolve("bundles"));
        Outcome.of(
                        folder,
                        List.of(COMPILE),
                        invocation -> Client.forward(socket, new Installation(folder), invocation)
                                .orElse(NOT_SERVED))
                .failed(NOT_SERVED, "from another build");
    }

    @Test
    void aClientThatTalksNonsenseHarmsNobody() throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            channel.write(ByteBuffer.wrap("this is no request".getBytes(StandardCharsets.UTF_8)));
        }
        client(COMPILE).succeeded();
    }

    @Test
    void afterAStopOrADeathCommandsRunWithoutIt() throws IOException {
        client("serve").failed(2, "already running");
        client("serve", "--stop").succeeded();
        assertFalse(Files.exists(socket));
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(socket))
                .close();
        assertEquals(new Outcome(NOT_SERVED, "", ""), client(COMPILE));
    }
}
