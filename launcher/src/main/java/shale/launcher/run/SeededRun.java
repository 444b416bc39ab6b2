package shale.launcher.run;

import java.util.List;
import java.util.stream.IntStream;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.type.BaseType;
import shale.sim.core.Fragment;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.raster.Convention;
import shale.sim.core.raster.DrawState;
import shale.sim.core.raster.Renderer;

/** One run of a program on {@link SeededInputs}: one workgroup, or one triangle on a small picture. */
final class SeededRun {
    /** How many of a draw's results are positions. */
    static final int POSITIONS = 12;

    private static final int PICTURE_SIDE = 8;

    /** Clip-space corners, each with its own w, that take the place of the vertex shader's positions. */
    private static final float[][] CORNERS = {{-1, -1, 0.5f, 1}, {3.5f, -1.5f, 0.5f, 1.5f}, {-1.25f, 3, 0.5f, 1.25f}};

    private final LoadedProgram program;
    private final List<Shader> declarations;
    private final SeededInputs inputs;
    private final Results results = new Results();

    private SeededRun(LoadedProgram program, List<Shader> declarations, SeededInputs inputs) {
        this.program = program;
        this.declarations = declarations;
        this.inputs = inputs;
    }

    /** Runs a program on inputs that are made for {@code declarations}: its stages with nothing unused removed. */
    static Results of(LoadedProgram program, List<Shader> declarations, int seed, byte undefinedByte) {
        SeededRun run = new SeededRun(program, declarations, new SeededInputs(declarations, seed, undefinedByte));
        if (program.has(Stage.COMPUTE)) {
            program.executable(Stage.COMPUTE).dispatch(run.inputs.device(), 1, 1, 1);
        } else {
            run.draw();
        }
        run.inputs.readStorage(run.results);
        return run.results;
    }

    private void draw() {
        List<Vertex> vertices = IntStream.range(0, CORNERS.length)
                .mapToObj(index -> new Vertex(index, 1))
                .toList();
        boolean shaded = program.has(Stage.VERTEX);
        vertices.forEach(
                vertex -> inputs.fillInputs(declarations.get(0), shaded ? vertex.attributes() : vertex.varyings()));
        if (shaded) {
            program.executable(Stage.VERTEX).shadeVertices(inputs.device(), vertices);
            results.begin("the positions");
            for (int slot = 0; slot < POSITIONS; slot++) {
                results.add(
                        BaseType.FLOAT,
                        Float.SIZE,
                        vertices.get(slot / 4).builtIns().get(Vertex.POSITION + slot % 4));
            }
        }
        readOutputs(
                program.has(Stage.FRAGMENT)
                        ? shadePixels(vertices)
                        : vertices.stream().map(Vertex::varyings).toList());
    }

    /** Returns each pixel's colours, which are zero where it was discarded. */
    private List<Slots> shadePixels(List<Vertex> vertices) {
        vertices.forEach(vertex -> Mesh.put(vertex.builtIns(), Vertex.POSITION, CORNERS[vertex.index()]));
        DrawState state = DrawState.of(Convention.VULKAN, Image.plane(Format.RGBA32F, PICTURE_SIDE, PICTURE_SIDE));
        List<Fragment> fragments = Renderer.shadeTriangle(
                inputs.device(), program.executable(Stage.FRAGMENT), program.shader(Stage.FRAGMENT), vertices, state);
        return fragments.stream()
                .map(fragment -> fragment.isLive() ? fragment.colors() : new Slots())
                .toList();
    }

    private void readOutputs(List<Slots> invocations) {
        for (Variable output : declarations.get(declarations.size() - 1).variables()) {
            if (output.space() == Space.OUTPUT
                    && output.placement() instanceof Placement.Slot slot
                    && slot.blendIndex() == 0) {
                results.begin("output '" + output.name() + "'");
                List<Scalars.Field> fields = Scalars.inSlots(output);
                invocations.forEach(slots -> fields.forEach(field -> read(slots, field)));
            }
        }
    }

    private void read(Slots slots, Scalars.Field field) {
        long bits = Integer.toUnsignedLong(slots.get(field.offset()))
                | (long) slots.get(field.offset() + 1) << Integer.SIZE;
        results.add(field.base(), Math.max(field.bitSize(), Integer.SIZE), bits);
    }
}
