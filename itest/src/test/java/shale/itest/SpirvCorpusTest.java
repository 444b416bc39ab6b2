package shale.itest;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Placement;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.type.Type;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Reference;

/** Writes the corpus as SPIR-V for {@code spirv-val} to judge, and reads the modules that glslc makes of it. */
@Tag("outside")
class SpirvCorpusTest {
    private static final int SAMPLE = 25;

    @TempDir
    Path folder;

    @Test
    void ourModulesAreValidAndLaidOutLikeGlslcs() throws IOException {
        assertAll(Corpus.sample(SAMPLE).stream()
                .flatMap(program -> Corpus.files(program).stream())
                .map(file -> () -> {
                    CompileRequest request = Fixture.request("spirv", file)
                            .set("spirv.target-env", "vulkan1.2")
                            .build();
                    byte[] module = Fixture.compiler()
                            .compile(request)
                            .stages()
                            .get(0)
                            .code()
                            .bytes();
                    assertDoesNotThrow(() -> Tools.validate(folder, module), file::toString);
                    Path ours = Files.write(folder.resolve("ours.spv"), module);
                    assertEquals(resources(Tools.glslc(folder, file, false)), resources(ours), file::toString);
                }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void glslcsModulesCompileAndGiveWhatTheSourceDoes(boolean optimizing) throws IOException {
        assertAll(Corpus.sample(SAMPLE).stream().map(program -> () -> {
            List<Path> modules = new ArrayList<>();
            for (Path file : Corpus.files(program)) {
                modules.add(Tools.glslc(folder, file, optimizing));
            }

            Optional<Reference> source = Reference.find(Fixture.load(
                    Corpus.request("interp", program).optimizing(false).build()));
            for (String target : List.of("gfx900", "a660")) {
                CompileRequest request = Fixture.request(target, modules.toArray(Path[]::new))
                        .validating(false)
                        .build();
                LoadedProgram compiled = assertDoesNotThrow(() -> Fixture.load(request), program::toString);
                assertEquals(
                        Optional.empty(),
                        source.flatMap(expected -> expected.difference(compiled)),
                        program + " on " + target);
            }
        }));
    }

    /** Describes each descriptor and push constant block of a module, with its layout. */
    private static Set<String> resources(Path module) {
        return Fixture.load(Fixture.request("interp", module).optimizing(false).build())
                .shaders()
                .get(0)
                .variables()
                .stream()
                .filter(variable ->
                        variable.space() == Space.PUSH_CONSTANT || variable.placement() instanceof Placement.Descriptor)
                .map(variable -> place(variable) + " " + layout(variable.type()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String place(Variable variable) {
        return variable.placement() instanceof Placement.Descriptor place
                ? place.set() + ":" + place.binding() + " " + place.count() + " " + DescriptorKind.of(variable)
                : "push constants";
    }

    private static String layout(Type type) {
        if (type instanceof Type.Struct struct) {
            return struct.members().stream()
                    .map(member -> member.name() + " at " + member.offset() + ": " + layout(member.type()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return type instanceof Type.Array array
                ? array.length() + " every " + array.stride() + " of " + layout(array.element())
                : type.toString();
    }
}
