package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.service.Source;
import shale.launcher.Main;
import shale.launcher.command.Commands;
import shale.launcher.host.Host;
import shale.launcher.host.Installation;
import shale.launcher.host.PluginFolder;
import shale.launcher.io.Invocation;
import shale.launcher.io.UserPath;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Machine;
import shale.launcher.server.Session;
import shale.sim.core.Executable;
import shale.sim.core.Simulator;

/** The built compiler in one real Felix, which all the tests that leave it unchanged share. */
public final class Fixture {
    /** The checkout. */
    public static final Path ROOT =
            Path.of(System.getProperty("shale.root")).toAbsolutePath().normalize();

    public static final Installation INSTALLATION = new Installation(ROOT.resolve("launcher/target"));

    private static final class Shared {
        static final Host HOST = Host.start(INSTALLATION);

        static {
            Runtime.getRuntime().addShutdownHook(new Thread(HOST::deleteStorage));
        }
    }

    private Fixture() {}

    /** The shared framework, for its services. A test that installs or configures anything starts its own. */
    public static Host host() {
        return Shared.HOST;
    }

    public static Compiler compiler() {
        return host().compiler();
    }

    /** The folder of shared data, for tests that are tagged "outside". */
    public static Path shared() {
        Path shared = Path.of(System.getProperty("shale.shared"));
        assertTrue(Files.isDirectory(shared), shared + " is missing");
        return shared;
    }

    /** A validating request for the files of one program. */
    public static CompileRequest.Draft request(String target, Path... files) {
        List<Source> sources = new ArrayList<>();
        for (Path file : files) {
            sources.add(new Source(file.toString(), new UserPath(file.toString(), file).read(), null));
        }
        return CompileRequest.draft().target(target).sources(sources).validating(true);
    }

    /** Compiles one source, validating after every pass. The name gives the language and the stage. */
    public static CompiledStage compile(String target, String name, String text) {
        return compiler()
                .compile(request(target).source(name, text).build())
                .stages()
                .get(0);
    }

    /** Prepares a compiled stage on its target's simulator. */
    public static Executable load(String target, CompiledStage stage) {
        return machine(target).simulator().load(target, stage.shader(), stage.code());
    }

    /** Compiles a program and prepares it on its target's simulator. */
    public static LoadedProgram load(CompileRequest request) {
        return machine(request.target()).load(compiler().compile(request));
    }

    private static Machine machine(String target) {
        List<Simulator> simulators =
                target.equals("llvm") ? List.of(new LlvmSimulator()) : host().services(Simulator.class);
        return Machine.find(target, simulators, compiler().targets());
    }

    /** Runs a {@code shale} command in this JVM. With {@code --plugins} it gets a framework of its own. */
    public static Outcome shale(Path directory, String... arguments) {
        return Outcome.of(directory, List.of(arguments), Fixture::execute);
    }

    /** Prepares a real process, whose socket and temporary files are in its working folder. */
    static ProcessBuilder process(Path folder, String... arguments) throws IOException {
        Path home = INSTALLATION.home();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("temporary")),
                "-cp",
                String.join(
                        File.pathSeparator,
                        home.resolve("launcher.jar").toString(),
                        home.resolve("lib") + File.separator + "*",
                        home.resolve("lib/lsp") + File.separator + "*"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("SHALE_SOCKET", folder.resolve("socket").toString());
        return builder;
    }

    static int execute(Invocation invocation) {
        try (LocalSession session = new LocalSession(invocation)) {
            return Commands.execute(session);
        }
    }

    /** Waits for something that another thread brings about. */
    static void await(BooleanSupplier condition) {
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            while (!condition.getAsBoolean()) {
                Thread.sleep(10);
            }
        });
    }

    private static final class LocalSession implements Session, AutoCloseable {
        private final Invocation invocation;
        private Optional<Host> own = Optional.empty();

        LocalSession(Invocation invocation) {
            this.invocation = invocation;
        }

        @Override
        public Invocation invocation() {
            return invocation;
        }

        @Override
        public Host host(UserPath pluginFolder) {
            if (pluginFolder == null) {
                return Fixture.host();
            }
            own = Optional.of(Host.start(INSTALLATION));
            new PluginFolder(pluginFolder, own.get().plugins()).load();
            return own.get();
        }

        @Override
        public void close() {
            own.ifPresent(Host::close);
        }
    }
}
