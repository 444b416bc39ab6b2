package shale.itest.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.DescriptorKind;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.service.PipelineState;
import shale.ir.api.source.CompileException;
import shale.itest.Fixture;

/** The pipeline state shapes the launch, and what is past a limit is refused by name. */
class LimitsTest {
    private static final String STORE = "layout(binding = 2) buffer B { uint x; }; void main() { x = 1u; }";
    private static final String FETCH = "layout(location = 1) in vec4 a; void main() { gl_Position = a; }";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.comp | layout(local_size_x = 512, local_size_y = 4) in; void main() {}                  | 1024
            a.comp | layout(set = 32, binding = 0) buffer B { uint x; }; void main() { x = 1u; }      | 32 descriptor sets
            a.frag | layout(location = 8) out vec4 c; void main() { c = vec4(1); }                    | 8 colour targets
            a.vert | layout(location = 40) in vec4 a; void main() { gl_Position = a; }                | limit of 32
            """)
    void refusesWhatIsPastALimit(String name, String text, String message) {
        assertRefused(name, text, PipelineState.DEFAULT, message);
    }

    @Test
    void followsTheApplicationsLayout() {
        PipelineState.Binding images = new PipelineState.Binding(0, 0, DescriptorKind.COMBINED_IMAGE_SAMPLER, 3);
        PipelineState.Binding buffer = new PipelineState.Binding(0, 2, DescriptorKind.STORAGE_BUFFER, 1);
        assertTrue(compile("a.comp", STORE, layout(images, buffer)).listing().contains("0xc0"));
        assertRefused("a.comp", STORE, layout(images), "'storage buffer' at set 0, binding 2");
    }

    @Test
    void reachesManySetsThroughATable() {
        String blocks = IntStream.range(0, 20)
                .mapToObj(set -> "layout(set = " + set + ", binding = 0) buffer B" + set + " { uint x" + set + "; };")
                .collect(Collectors.joining());
        String stores =
                IntStream.range(0, 20).mapToObj(set -> "x" + set + " = 1u;").collect(Collectors.joining());
        Object arguments = compile("a.comp", blocks + "void main() {" + stores + "}", PipelineState.DEFAULT)
                .code()
                .launchSettings()
                .get("arguments");
        assertEquals("descriptor_set_table", ((Map<?, ?>) ((List<?>) arguments).get(0)).get("kind"));
    }

    @Test
    void reordersAndCompletesTheChannelsOfAVertexFormat() {
        String listing = compile("a.vert", FETCH, vertexFormat("B8G8R8_UNORM")).listing();
        assertTrue(listing.contains("tbuffer_load_format_xyz v["), listing);
        assertTrue(listing.contains(", 1.0"), listing);
        int[] registers = Pattern.compile("exp pos0 v(\\d+), v\\d+, v(\\d+)")
                .matcher(listing)
                .results()
                .flatMapToInt(match -> IntStream.of(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))))
                .toArray();
        assertEquals(registers[1] + 2, registers[0], listing);
        assertRefused("a.vert", FETCH, vertexFormat("R64_SFLOAT"), "vertex format R64_SFLOAT is not supported");
        assertRefused("a.vert", FETCH, vertexFormat("RGBA8"), "'RGBA8' is not a Vulkan format");
    }

    @Test
    void robustAccessKeepsAnOffsetThatMayWrapInItsRegister() {
        String text = "layout(local_size_x = 64) in; layout(binding = 0) buffer B { int x[]; };"
                + "void main() { x[x[gl_LocalInvocationID.x] + 5] = 1; }";
        PipelineState robust = new PipelineState(Map.of(), Map.of(), Map.of(), List.of(), true);
        assertTrue(compile("a.comp", text, PipelineState.DEFAULT).listing().contains("offset:20"));
        assertFalse(compile("a.comp", text, robust).listing().contains("offset:20"));
    }

    private static PipelineState layout(PipelineState.Binding... bindings) {
        return new PipelineState(Map.of(), Map.of(), Map.of(), List.of(bindings), false);
    }

    private static PipelineState vertexFormat(String format) {
        return new PipelineState(Map.of(), Map.of(1, format), Map.of(), List.of(), false);
    }

    private static void assertRefused(String name, String text, PipelineState state, String message) {
        String error = assertThrows(CompileException.class, () -> compile(name, text, state))
                .getMessage();
        assertTrue(error.startsWith(name + ":") && error.contains(message), error);
    }

    private static CompiledStage compile(String name, String text, PipelineState state) {
        String size = name.endsWith(".comp") && !text.contains("local_size") ? "layout(local_size_x = 1) in;" : "";
        return Fixture.compiler()
                .compile(Fixture.request("gfx900")
                        .source(name, "#version 450\n" + size + text)
                        .state(state)
                        .build())
                .stages()
                .get(0);
    }
}
