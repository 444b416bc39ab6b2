package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the direction of the dependencies between the built bundles. */
class DependencyTest {
    private static final Pattern OWN_PACKAGE = Pattern.compile("(?<=^|,)shale\\.[\\w.]+");

    /** For each kind of bundle, the packages that it may import beside those of the IR. */
    private static final Map<String, String> IMPORTS = Map.of(
            "ir", "",
            "isa", "",
            "pipeline", "",
            "frontend", "isa\\.spirv",
            "opt", "opt\\.algebraic",
            "lower", "opt\\.algebraic",
            "backend", "backend\\.common|isa",
            "sim", "sim\\.core|isa");

    private static final String EXPORTERS = "ir\\..*|isa\\..*|opt\\.algebraic|backend\\.common|sim\\.core";

    static List<Path> bundles() throws IOException {
        try (Stream<Path> files = Files.list(Fixture.ROOT.resolve("launcher/target/bundles"))) {
            return files.filter(file -> Files.isDirectory(Fixture.ROOT.resolve(name(file))))
                    .sorted()
                    .toList();
        }
    }

    private static String name(Path jar) {
        return jar.getFileName().toString().replaceFirst("(-\\d.*)?\\.jar$", "");
    }

    private static List<String> packages(Path jar, String header) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            String value = Objects.requireNonNullElse(
                    file.getManifest().getMainAttributes().getValue(header), "");
            return OWN_PACKAGE
                    .matcher(value.replaceAll("\"[^\"]*\"", ""))
                    .results()
                    .map(MatchResult::group)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void importsPointTowardTheApi(Path jar) throws IOException {
        String allowed = "shale\\.(ir\\.api|ir\\.core|" + IMPORTS.get(name(jar).split("\\.", -1)[0]) + ")(\\..+)?";
        assertEquals(
                List.of(),
                packages(jar, "Import-Package").stream()
                        .filter(name -> !name.matches(allowed) && !name.startsWith("shale." + name(jar)))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void onlyLibrariesExport(Path jar) throws IOException {
        assertEquals(
                name(jar).matches(EXPORTERS), !packages(jar, "Export-Package").isEmpty());
    }
}
