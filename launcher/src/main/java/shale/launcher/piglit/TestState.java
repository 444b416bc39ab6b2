package shale.launcher.piglit;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Placement;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.service.Source;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Mesh;
import shale.launcher.run.Uniforms;
import shale.sim.core.Device;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;
import shale.sim.core.raster.Region;
import shale.sim.core.raster.Renderer;
import shale.sim.core.raster.Topology;

/** The OpenGL context of one shader test. */
final class TestState {
    /** One test can make thousands of draws. */
    private static final long STEP_LIMIT = 5 * Device.DEFAULT_STEP_LIMIT;

    private final ShaderTest test;
    private final List<Source> sources;
    private final LoadedProgram program;
    private final Device device = new Device(STEP_LIMIT);
    private final Framebuffer framebuffer;
    private final Uniforms uniforms;
    private final TextureUnits textures;
    private final StorageBuffers storage;
    private @Nullable Attributes attributes;
    private @Nullable Renderer renderer;
    private int blockElement;

    TestState(ShaderTest test, List<Source> sources, LoadedProgram program) {
        this.test = test;
        this.sources = sources;
        this.program = program;
        Requirements requirements = test.requirements();
        framebuffer = new Framebuffer(requirements.width(), requirements.height());
        uniforms = new Uniforms(program, device);
        uniforms.bindRemainingBlocks();
        textures = new TextureUnits(program.variables(Space.IMAGE), device);
        storage = new StorageBuffers(program.variables(Space.STORAGE_BUFFER), device);
    }

    /** Returns the unit or buffer index that an element of a variable starts with. */
    static int initialUnit(Variable variable, int element) {
        boolean declared = (variable.flags() & Variable.ASSIGNED_BINDING) == 0;
        return declared ? ((Placement.Descriptor) variable.placement()).binding() + element : 0;
    }

    Framebuffer framebuffer() {
        return framebuffer;
    }

    TextureUnits textures() {
        return textures;
    }

    StorageBuffers storage() {
        return storage;
    }

    Attributes attributes() {
        if (!program.canDraw()) {
            throw TestStop.fail("a compute program cannot draw");
        }
        if (attributes == null) {
            attributes = new Attributes(program.attributes(), test.lines("vertex data"));
        }
        return attributes;
    }

    void selectBlockElement(int element) {
        blockElement = element;
    }

    /** A uniform that is declared but unused may be gone from the program, and setting it is no mistake. */
    void setUniform(String name, List<String> values) {
        if (uniforms.set(name, blockElement, values) || textures.setUnit(name, values)) {
            return;
        }
        String declared = name.split("[.\\[]", 2)[0];
        if (sources.stream().noneMatch(source -> source.text().contains(declared))) {
            throw TestStop.fail("the program has no uniform '" + name + "'");
        }
    }

    /** Sets an orthographic projection, with z from 1 to -1. */
    void project(float left, float right, float bottom, float top) {
        float width = right - left;
        float height = top - bottom;
        float x = -(right + left) / width;
        float y = -(top + bottom) / height;
        List<String> matrix = Stream.of(2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, -1, 0, x, y, 0, 1)
                .map(String::valueOf)
                .toList();
        uniforms.set("gl_ProjectionMatrix", 0, matrix);
        uniforms.set("gl_ModelViewProjectionMatrix", 0, matrix);
    }

    void dispatch(int x, int y, int z) {
        if (!program.has(Stage.COMPUTE)) {
            throw TestStop.fail("there is no compute shader");
        }
        bind();
        program.executable(Stage.COMPUTE).dispatch(device, x, y, z);
    }

    void draw(Topology topology, List<Vertex> vertices, List<Region> observed) {
        if (renderer == null) {
            renderer = program.renderer(device);
        }
        bind();
        renderer.shadeVertices(vertices);
        clampColors(vertices);
        renderer.rasterize(topology, vertices, framebuffer.drawState(observed));
    }

    private void bind() {
        textures.bind();
        storage.bind();
    }

    /** OpenGL clamps the built-in colours of a vertex before it interpolates them. */
    private void clampColors(List<Vertex> vertices) {
        for (Variable output : program.shader(Stage.VERTEX).variables()) {
            if (output.space() == Space.OUTPUT
                    && output.name().startsWith("gl_")
                    && output.name().endsWith("Color")) {
                vertices.forEach(vertex -> clamp(vertex.varyings(), Mesh.firstSlot(output)));
            }
        }
    }

    private static void clamp(Slots varyings, int first) {
        for (int slot = first; slot < first + 4; slot++) {
            varyings.setFloat(slot, Math.min(Math.max(varyings.getFloat(slot), 0), 1));
        }
    }
}
