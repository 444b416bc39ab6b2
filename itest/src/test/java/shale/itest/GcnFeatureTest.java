package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompileRequest;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Reference;

/** Every texture, image, interpolation, memory and subgroup operation must give the interpreter's results on GCN. */
class GcnFeatureTest {
    private static final double TOLERANCE = 2e-3;
    private static final int SEED = 0;

    static Stream<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String stage : List.of("frag", "comp")) {
            String[] parts = resource("cases." + stage).split("\nmain\n", 2);
            parts[1].lines().forEach(body -> cases.add(Arguments.of(body, stage, parts[0])));
        }
        return cases.stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void agreesWithTheInterpreter(String body, String stage, String declarations) throws IOException {
        CompileRequest.Draft request = CompileRequest.draft().validating(true);
        if (stage.equals("frag")) {
            request.source("common.vert", resource("common.vert"));
        }
        request.source("case." + stage, declarations + "\nvoid main() {\n" + body + "\n}\n");
        Reference reference = new Reference(
                Fixture.load(request.target("interp").optimizing(false).build()), SEED);
        for (String target : List.of("gfx900", "gfx803")) {
            for (boolean optimizing : List.of(true, false)) {
                LoadedProgram program = Fixture.load(
                        request.target(target).optimizing(optimizing).build());
                assertEquals(
                        Optional.empty(),
                        reference.difference(program, TOLERANCE, 0),
                        target + (optimizing ? "" : " -O0"));
            }
        }
    }

    private static String resource(String name) throws IOException {
        return Files.readString(
                Fixture.ROOT.resolve("itest/src/test/resources/features").resolve(name), StandardCharsets.UTF_8);
    }
}
