package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.service.Source;
import shale.ir.core.edit.Cloner;
import shale.ir.core.store.BinaryForm;
import shale.ir.core.store.TextForm;

/** Stored and cloned IR leads to the machine code that its source does, before the passes and after them. */
class StoredIrTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"ir", "irb"})
    void bothFormsAreInputToTheCommandLine(String form) {
        String source = Fixture.ROOT.resolve("examples/shaders/saxpy.comp").toString();
        Fixture.shale(folder, "compile", "-t", "gfx900", "--emit", form, "-o", "stored", source)
                .succeeded();
        assertEquals(
                Fixture.shale(folder, "compile", "-t", "gfx900", source).succeeded(),
                Fixture.shale(folder, "compile", "-t", "gfx900", "stored").succeeded());
    }

    static Stream<Path> programs() throws IOException {
        try (Stream<Path> kernels = Files.list(Fixture.shared().resolve("kernels"))) {
            return Stream.concat(
                    Corpus.programs().stream(),
                    kernels.filter(file -> file.toString().endsWith(".comp")).sorted().toList().stream());
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    @Tag("outside")
    void everyFormGivesTheSameCode(Path program) {
        List<Source> stored = new ArrayList<>();
        CompileResult direct = Fixture.compiler()
                .compile(Corpus.request("gfx900", program)
                        .observer(new CompileObserver() {
                            @Override
                            public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
                                if (step.kind() == PipelineEntry.Kind.FRONTEND) {
                                    stored.addAll(forms(stages));
                                }
                            }
                        })
                        .build());
        stored.addAll(forms(direct.stages().stream().map(CompiledStage::shader).toList()));
        assertEquals(6, stored.size());
        for (Source source : stored) {
            assertEquals(
                    code(direct),
                    code(Fixture.compiler()
                            .compile(Fixture.request("gfx900")
                                    .validating(false)
                                    .sources(List.of(source))
                                    .build())),
                    source.name());
        }
    }

    private static List<Source> forms(List<Shader> stages) {
        String moment = stages.get(0).preparedFor().isEmpty() ? "first" : "final";
        return List.of(
                Source.of(moment + "-text.ir", TextForm.print(stages)),
                new Source(moment + "-binary.irb", BinaryForm.write(stages), null),
                Source.of(
                        moment + "-clone.ir",
                        TextForm.print(stages.stream().map(Cloner::copy).toList())));
    }

    private static List<String> code(CompileResult result) {
        return result.stages().stream()
                .map(stage -> HexFormat.of().formatHex(stage.code().bytes()))
                .toList();
    }
}
