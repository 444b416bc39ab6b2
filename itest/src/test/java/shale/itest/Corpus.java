package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import shale.ir.api.compiler.CompileRequest;

/** The programs of the shared corpus. */
public final class Corpus {
    private static final int PROGRAMS = 271;

    private Corpus() {}

    /** The first file of each program, or of those whose names match {@code -Dshale.programs}. */
    public static List<Path> programs() throws IOException {
        try (Stream<Path> files = Files.walk(Fixture.shared().resolve("corpus"))) {
            List<Path> all = files.filter(file -> file.toString().matches(".*\\.(comp|vert)"))
                    .sorted()
                    .toList();
            assertEquals(PROGRAMS, all.size());
            return all.stream()
                    .filter(file -> file.getFileName().toString().matches(System.getProperty("shale.programs", ".*")))
                    .toList();
        }
    }

    public static CompileRequest.Draft request(String target, Path program) {
        Path fragment = Path.of(program.toString().replaceFirst("vert$", "frag"));
        return Fixture.request(target, Stream.of(program, fragment).distinct().toArray(Path[]::new))
                .validating(false);
    }
}
