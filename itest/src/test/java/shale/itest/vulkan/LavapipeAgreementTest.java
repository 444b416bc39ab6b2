package shale.itest.vulkan;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileRequest;
import shale.itest.Fixture;
import shale.itest.Tools;
import shale.sim.core.Binding;
import shale.sim.core.Device;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Sampler.Filter;
import shale.sim.core.image.Sampler.Wrap;
import shale.sim.core.raster.Convention;
import shale.sim.core.raster.DrawState;
import shale.sim.core.raster.Renderer;
import shale.sim.core.raster.Topology;

/** Draws each shader with Shale and its simulators, and with glslc and lavapipe. Every pixel must agree. */
@Tag("outside")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LavapipeAgreementTest {
    private static final List<String> TARGETS =
            List.of(System.getProperty("shale.targets", "interp,gfx900,gfx803").split(","));
    private static final int SIDE = 16;
    private static final double TOLERANCE = 1e-3;

    /** lavapipe takes the logarithm in a level of detail as piecewise linear, which is off by up to 0.043 levels. */
    private static final double DERIVED_LEVEL_TOLERANCE = 0.05;

    /** Vertices snap to 1/256 of a pixel, and lavapipe snaps those that clipping makes too. */
    private static final double SNAPPING_TOLERANCE = 5e-3;

    private static final String FULL_SCREEN = """
            #version 450
            layout(location = 0) out vec2 p;
            void main() {
                p = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;
                gl_Position = vec4(2 * p - 1, 0, 1);
            }
            """;

    private static final String LOOKUP = """
            #version 450
            layout(binding = 0) uniform %s s;
            layout(location = 0) in vec2 p;
            layout(location = 0) out vec4 colour;
            vec4 widen(float v) { return vec4(v); }
            vec4 widen(vec2 v) { return v.xyxy; }
            vec4 widen(vec3 v) { return v.xyzz; }
            vec4 widen(vec4 v) { return v; }
            void main() {
                ivec2 n = ivec2(gl_FragCoord.xy);
                colour = widen(%s);
            }
            """;

    /** Corners at several depths, one past the far plane, and a last one that is behind the eye. */
    private static final String SCATTERED = """
            #version 450
            layout(location = 0) out vec2 curved;
            layout(location = 1) noperspective out vec2 straight;
            layout(location = 2) flat out int provoking;
            const vec4 corners[] = vec4[](
                vec4(-0.875, -0.71875, 0.25, 1), vec4(1.5, -1.75, 1, 2), vec4(-0.25, 1.125, 2, 1.5),
                vec4(0.9375, 0.3125, 0.5, 1), vec4(-0.5625, 0.9375, 0.125, 1), vec4(0.25, 1.5, -1, -0.5));
            void main() {
                gl_Position = corners[gl_VertexIndex];
                gl_PointSize = 2 + gl_VertexIndex;
                gl_ClipDistance[0] = gl_Position.x + 0.7;
                curved = straight = vec2(gl_VertexIndex & 1, gl_VertexIndex) / 2;
                provoking = gl_VertexIndex;
            }
            """;

    private static final String VARYINGS = """
            #version 450
            layout(location = 0) in vec2 curved;
            layout(location = 1) noperspective in vec2 straight;
            layout(location = 2) flat in int provoking;
            layout(location = 0) out vec4 colour;
            void main() { %s; }
            """;

    private record Scene(String vertex, String fragment, Device device, Topology topology, int vertices) {}

    private final Lavapipe gpu = new Lavapipe();
    private final Map<String, byte[]> modules = new HashMap<>();

    @TempDir
    Path folder;

    @AfterAll
    void closeDevice() {
        gpu.close();
    }

    @ParameterizedTest
    @EnumSource
    void lookupsAgree(SamplerKind kind) {
        List<String> failures = new ArrayList<>();
        Filter smooth = kind == SamplerKind.INTEGER_PLANE ? Filter.NEAREST : Filter.LINEAR;
        List<Sampler> samplers = List.of(
                Sampler.of(smooth, Wrap.REPEAT),
                Sampler.of(smooth, Wrap.BORDER),
                Sampler.of(Filter.NEAREST, Wrap.MIRROR),
                Sampler.of(Filter.NEAREST, Wrap.EDGE).withMagnification(smooth).withBias(-1));
        for (Sampler sampler : samplers) {
            Device texture = texture(kind, sampler);
            kind.lookups().forEach((name, lookup) -> {
                Scene scene =
                        new Scene(FULL_SCREEN, LOOKUP.formatted(kind.type, lookup), texture, Topology.TRIANGLES, 3);
                boolean exact = name.matches("(fetch|gather|size|levels|level$|level offset).*");
                compare(name + " with " + sampler.wrap(), scene, exact ? TOLERANCE : DERIVED_LEVEL_TOLERANCE, failures);
            });
        }
        assertEquals("", String.join("\n", failures));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRIANGLE_STRIP | 5 | colour = vec4(curved, straight)
            TRIANGLE_FAN   | 5 | colour = vec4(provoking, gl_FrontFacing, gl_PrimitiveID, 1)
            TRIANGLE_STRIP | 5 | colour = vec4(provoking, gl_FrontFacing, gl_PrimitiveID, 1)
            TRIANGLES      | 6 | colour = vec4(curved, gl_FrontFacing, 1)
            TRIANGLE_STRIP | 5 | colour = gl_FragCoord
            TRIANGLE_STRIP | 5 | colour = vec4(dFdxFine(curved), dFdyFine(curved))
            TRIANGLE_STRIP | 5 | colour = vec4(1); if (curved.x > 0.3) discard
            POINTS         | 5 | colour = vec4(gl_PointCoord, curved)
            """)
    void rasterizingAgrees(Topology topology, int vertices, String statements) {
        List<String> failures = new ArrayList<>();
        Device unused = new Device(Device.DEFAULT_STEP_LIMIT);
        compare(
                "the draw",
                new Scene(SCATTERED, VARYINGS.formatted(statements), unused, topology, vertices),
                SNAPPING_TOLERANCE,
                failures);
        assertEquals("", String.join("\n", failures));
    }

    private static Device texture(SamplerKind kind, Sampler sampler) {
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        device.images().bind(new Binding(0, 0, 0), kind.image());
        device.samplers().bind(new Binding(0, 0, 0), sampler);
        return device;
    }

    /** Vulkan can fill several samples only by drawing. */
    private DeviceImage copy(Image image) {
        DeviceImage copy = new DeviceImage(gpu, image);
        if (image.samples() == 1) {
            return copy.upload();
        }
        String pattern = LOOKUP.formatted(SamplerKind.BUFFER.type, SamplerKind.SAMPLE_PATTERN);
        Device unused = texture(SamplerKind.BUFFER, Sampler.of(Filter.NEAREST, Wrap.EDGE));
        draw(new Scene(FULL_SCREEN, pattern, unused, Topology.TRIANGLES, 3), copy);
        return copy;
    }

    private void compare(String name, Scene scene, double tolerance, List<String> failures) {
        Image expected = Image.plane(Format.RGBA32F, SIDE, SIDE);
        DeviceImage target = new DeviceImage(gpu, expected);
        draw(scene, target);
        target.download();
        assertTrue(
                IntStream.range(0, 4 * SIDE * SIDE).anyMatch(index -> channel(expected, index) != 0),
                name + " drew nothing");
        for (String simulated : TARGETS) {
            Image found = simulate(simulated, scene);
            int[] wrong = IntStream.range(0, 4 * SIDE * SIDE)
                    .filter(index -> !(Math.abs(channel(found, index) - channel(expected, index)) <= tolerance))
                    .toArray();
            if (wrong.length > 0) {
                failures.add("%s on %s: %d channels differ; pixel %d has %s, not %s"
                        .formatted(
                                name,
                                simulated,
                                wrong.length,
                                wrong[0] / 4,
                                channel(found, wrong[0]),
                                channel(expected, wrong[0])));
            }
        }
    }

    private static float channel(Image image, int index) {
        return image.read(index / 4 % SIDE, index / 4 / SIDE, 0, 0, 0).value(index % 4);
    }

    private void draw(Scene scene, DeviceImage target) {
        List<Shader> declarations = Fixture.load(request("interp", scene)).shaders();
        Resources resources = new Resources(gpu, declarations, scene.device(), this::copy);
        new Draw(
                        module("vert", scene.vertex()),
                        module("frag", scene.fragment()),
                        scene.topology(),
                        List.of(),
                        vertices(scene),
                        true)
                .to(gpu, resources, List.of(target));
    }

    private static Image simulate(String target, Scene scene) {
        Renderer renderer = Fixture.load(request(target, scene)).renderer(scene.device());
        List<Vertex> vertices = vertices(scene);
        Image picture = Image.plane(Format.RGBA32F, SIDE, SIDE);
        renderer.shadeVertices(vertices);
        renderer.rasterize(scene.topology(), vertices, DrawState.of(Convention.VULKAN, picture));
        return picture;
    }

    private static CompileRequest request(String target, Scene scene) {
        return Fixture.request(target)
                .source("scene.vert", scene.vertex())
                .source("scene.frag", scene.fragment())
                .build();
    }

    private static List<Vertex> vertices(Scene scene) {
        return IntStream.range(0, scene.vertices())
                .mapToObj(index -> new Vertex(index, 0))
                .toList();
    }

    private byte[] module(String stage, String source) {
        return modules.computeIfAbsent(
                source,
                unused -> assertDoesNotThrow(() -> Files.readAllBytes(
                        Tools.glslc(folder, Files.writeString(folder.resolve("scene." + stage), source), false))));
    }
}
