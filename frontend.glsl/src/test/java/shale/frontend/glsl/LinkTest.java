package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.type.Type;

class LinkTest {
    private static final String MAIN = "\nvoid main() {}";

    private static Request pair(String vertex, String fragment) {
        return Request.of("a.vert", "#version 450\n" + vertex).and("a.frag", "#version 450\n" + fragment);
    }

    private static int location(Shader shader, String name) {
        return ((Placement.Slot) Request.variable(shader, name).placement()).location();
    }

    private static int binding(Shader shader, String name) {
        return ((Placement.Descriptor) Request.variable(shader, name).placement()).binding();
    }

    private static List<Integer> offsets(String layout) {
        String block = "layout(" + layout + ") buffer B { float a; vec3 b; float c[2]; mat2 d; bool e; dvec2 f; } b;";
        Shader shader = Request.fragment("#extension GL_EXT_scalar_block_layout : enable\n" + block + MAIN)
                .translate()
                .get(0);
        return ((Type.Struct) Request.variable(shader, "b").type())
                .members().stream().map(Type.Member::offset).toList();
    }

    @Test
    void blocksFollowTheirPacking() {
        assertEquals(List.of(0, 16, 32, 64, 96, 112), offsets("std140"));
        assertEquals(List.of(0, 16, 28, 40, 56, 64), offsets("std430"));
        assertEquals(List.of(0, 4, 16, 24, 40, 48), offsets("scalar"));
    }

    @Test
    void varyingsWithoutLocationsMeetByNameAroundTheExplicitOnes() {
        List<Shader> stages = pair(
                        "out mat2 m; out float f; layout(location = 1) out vec4 v;" + MAIN,
                        "in float f; in mat2 m; layout(location = 1) in vec4 w;" + MAIN)
                .translate();
        for (Shader stage : stages) {
            assertEquals(List.of(0, 2), List.of(location(stage, "f"), location(stage, "m")));
        }
    }

    @Test
    void missingBindingsAvoidTheExplicitOnesAndAgreeBetweenStages() {
        List<Shader> stages = pair(
                        "uniform sampler2D a, b;" + MAIN,
                        "uniform sampler2D b; layout(binding = 0) uniform sampler2D c;" + MAIN)
                .translate();
        assertEquals(List.of(1, 2), List.of(binding(stages.get(0), "a"), binding(stages.get(0), "b")));
        assertEquals(List.of(2, 0), List.of(binding(stages.get(1), "b"), binding(stages.get(1), "c")));
    }

    @Test
    void stagesThatDoNotFitAreRefused() {
        pair("out vec3 v;" + MAIN, "in vec4 v;" + MAIN).error("'v' differs in its type");
        pair("out vec3 normal;" + MAIN, "in vec3 nromal; void main() { nromal; }")
                .error("did you mean 'normal'?");
        pair("uniform int u;" + MAIN, "uniform float u;" + MAIN).error("'u' differs in its type");
        Request.fragment(MAIN).and("a.comp", "#version 450" + MAIN).error("cannot be linked with other stages");
    }

    @Test
    void filesOfOneStageShareFunctionsAndGlobals() {
        Request request = Request.fragment("int g; int twice(); out int o; void main() { g += 1; o = twice(); }")
                .and("b.frag", "#version 450\nint g = 20; int twice() { return 2 * g; }");
        assertEquals(42, request.stored().bits());
    }

    @Test
    void filesOfOneStageMustAgree() {
        Request.fragment("int g;" + MAIN)
                .and("b.frag", "#version 450\nfloat g;")
                .error("b.frag:2:7");
        Request.fragment(MAIN).and("b.frag", "#version 450" + MAIN).error("also defined in another file");
        Request.fragment("int g;").error("has no function 'main'");
    }
}
