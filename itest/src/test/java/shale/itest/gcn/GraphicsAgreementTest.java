package shale.itest.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.service.PipelineState;
import shale.itest.Fixture;
import shale.launcher.run.Reference;

/** Interpolation, helper lanes, descriptors, images and formats draw what the interpreter draws. */
class GraphicsAgreementTest {
    private static final double TOLERANCE = 2e-3;

    static List<String> fragmentShaders() {
        return List.of("interpolation.frag", "helpers.frag", "descriptors.frag", "images.frag");
    }

    @ParameterizedTest
    @MethodSource("fragmentShaders")
    void onBothChips(String shader) {
        assertAgree(shader, request("gfx900", shader), request("gfx803", shader).optimizing(false));
    }

    @Tag("outside")
    @ParameterizedTest
    @MethodSource("fragmentShaders")
    void throughLlvm(String shader) {
        assertAgree(shader, request("llvm", shader));
    }

    @ParameterizedTest
    @CsvSource({
        "R32G32B32A32_SFLOAT, R32G32B32A32_SFLOAT",
        "R16G16B16A16_SFLOAT, R16G16B16A16_SNORM",
        "R16G16B16A16_SNORM, R16G16B16A16_SFLOAT"
    })
    void withFormats(String vertex, String colour) {
        PipelineState state = new PipelineState(Map.of(), Map.of(2, vertex), Map.of(0, colour), List.of(), true);
        String shader = "passing.frag";
        assertAgree(
                shader,
                request("gfx900", shader).state(state),
                request("gfx803", shader).state(state));
    }

    private static CompileRequest.Draft request(String target, String shader) {
        return Fixture.request(target, Kernels.resource("triangle.vert"), Kernels.resource(shader));
    }

    private static void assertAgree(String shader, CompileRequest.Draft... forms) {
        Reference reference = Reference.find(
                        Fixture.load(request("interp", shader).optimizing(false).build()))
                .orElseThrow();
        for (CompileRequest.Draft form : forms) {
            CompileRequest request = form.build();
            assertEquals(Optional.empty(), reference.difference(Fixture.load(request), TOLERANCE, 0), request.target());
        }
    }
}
