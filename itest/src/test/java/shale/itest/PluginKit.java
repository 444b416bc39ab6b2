package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Jar;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.osgi.service.component.annotations.Component;
import shale.launcher.io.UserPath;

/** Builds plug-in jars as a vendor's Maven project would: javac and Bnd, with the API jars alone on the class path. */
final class PluginKit {
    private static final List<String> API = List.of("ir.api", "ir.core", "sim.core", "opt.algebraic");
    private static final Map<String, Path> EXAMPLES = new ConcurrentHashMap<>();

    private PluginKit() {}

    /** The jar of a project in {@code examples}. */
    static Path example(String name) {
        return EXAMPLES.computeIfAbsent(
                name, key -> build(Fixture.ROOT.resolve("examples").resolve(name)));
    }

    /**
     * The jar of a plug-in of one class, which is called {@code Plugin} and sees the API's main packages. The bundle and
     * the package both have the given name.
     */
    static Path java(String name, String instructions, String declaration, Path... classPath) {
        try {
            Path project = scratch();
            Files.writeString(project.resolve("bnd.bnd"), "Bundle-SymbolicName: " + name + "\n" + instructions);
            Files.writeString(
                    Files.createDirectories(project.resolve("src/main/java")).resolve("Plugin.java"),
                    """
                    package %s;
                    import java.util.*;
                    import org.osgi.service.component.annotations.*;
                    import shale.ir.api.*;
                    import shale.ir.api.opcode.*;
                    import shale.ir.api.service.*;
                    %s
                    """.formatted(name, declaration));
            return build(project, classPath);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar of one pass that has the bundle's name. {@code declares} goes on from {@code PassInfo.named}. */
    static Path pass(String name, String declares, String body) {
        return java(name, "", """
                @Component
                public class Plugin implements Pass {
                    public PassInfo info() { return PassInfo.named("%s", "A test's pass.")%s.build(); }
                    public void run(Shader shader, PassContext context) { %s }
                }
                """.formatted(name, declares, body));
    }

    private static Path scratch() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(Fixture.ROOT.resolve("itest/target/plugins")), "kit");
    }

    private static Path build(Path project, Path... more) {
        try (Builder bnd = new Builder()) {
            Path work = scratch();
            Path classes = Files.createDirectory(work.resolve("classes"));
            List<Path> classPath = new ArrayList<>(List.of(more));
            API.forEach(api -> classPath.add(Fixture.INSTALLATION.home().resolve("lib/" + api + ".jar")));
            classPath.add(Path.of(Component.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
            classPath.removeIf(Files::notExists);
            compile(project.resolve("src/main/java"), classPath, classes);

            bnd.setProperties(project.resolve("bnd.bnd").toFile());
            bnd.setBundleVersion(bnd.getProperty("Bundle-Version", "1.0.0"));
            bnd.setProperty("-includeresource", "-src/main/resources," + classes);
            for (Path entry : classPath) {
                bnd.addClasspath(entry.toFile());
            }
            Jar jar = bnd.build();
            assertEquals(List.of(), bnd.getErrors());
            Path file = work.resolve(bnd.getBsn() + ".jar");
            jar.write(file.toFile());
            return file;
        } catch (Exception e) {
            throw new IllegalStateException("cannot build " + project, e);
        }
    }

    private static void compile(Path sources, List<Path> classPath, Path classes) {
        if (Files.notExists(sources)) {
            return;
        }
        List<String> arguments =
                new ArrayList<>(List.of("--release", "17", "-proc:none", "-d", classes.toString(), "-cp"));
        arguments.add(classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        new UserPath(sources.toString(), sources)
                .files(name -> name.endsWith(".java"))
                .forEach(file -> arguments.add(file.name()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertEquals(0, status, messages.toString(StandardCharsets.UTF_8));
    }
}
