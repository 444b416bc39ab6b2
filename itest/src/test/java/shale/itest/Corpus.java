package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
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

    /** A seeded sample of the programs, or all of them with {@code -Dshale.whole=true}. */
    public static List<Path> sample(int size) throws IOException {
        List<Path> programs = new ArrayList<>(programs());
        if (Boolean.getBoolean("shale.whole")) {
            return programs;
        }
        Collections.shuffle(programs, new Random(1));
        return programs.subList(0, Math.min(size, programs.size()));
    }

    /** The files of a program, in pipeline order. */
    public static List<Path> files(Path program) {
        return Stream.of(program, Path.of(program.toString().replaceFirst("vert$", "frag")))
                .distinct()
                .toList();
    }

    public static CompileRequest.Draft request(String target, Path program) {
        return Fixture.request(target, files(program).toArray(Path[]::new)).validating(false);
    }
}
