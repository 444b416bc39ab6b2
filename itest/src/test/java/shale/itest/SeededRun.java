package shale.itest;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.raster.Convention;
import shale.sim.core.raster.DrawState;
import shale.sim.core.raster.Renderer;
import shale.sim.core.raster.Topology;

/** Runs a program on seeded inputs: one workgroup, or one triangle whose edge cuts through quads of a small picture. */
final class SeededRun {
    /** The results that a draw starts with. */
    static final int POSITIONS = 12;

    private static final int PICTURE_SIZE = 8;
    /** Clip-space corners, each with its own w, that take the place of the vertex shader's positions. */
    private static final float[][] CORNERS = {{-1, -1, 0.5f, 1}, {2.2f, -1.5f, 0.5f, 1.5f}, {-1.25f, 1.7f, 0.5f, 1.25f}
    };

    private SeededRun() {}

    /**
     * Returns all results as numbers: positions, pixels and storage. Inputs are made for the {@code declarations}, which
     * are the same program's stages before anything unused was removed.
     */
    static double[] results(String target, List<CompiledStage> stages, List<Shader> declarations, int seed) {
        SeededInputs inputs = new SeededInputs(declarations, seed);
        DoubleStream.Builder results = DoubleStream.builder();
        if (stages.size() == 1) {
            Fixture.load(target, stages.get(0)).dispatch(inputs.device(), 1, 1, 1);
        } else {
            CompiledStage fragment = stages.get(1);
            Renderer renderer = new Renderer(
                    inputs.device(),
                    Fixture.load(target, stages.get(0)),
                    Fixture.load(target, fragment),
                    fragment.shader());
            draw(renderer, vertices(declarations.get(0), new Random(seed)), results);
        }
        return DoubleStream.concat(results.build(), Arrays.stream(inputs.storage()))
                .toArray();
    }

    private static void draw(Renderer renderer, List<Vertex> vertices, DoubleConsumer results) {
        renderer.shadeVertices(vertices);
        for (Vertex vertex : vertices) {
            for (int axis = 0; axis < 4; axis++) {
                results.accept(vertex.builtIns().getFloat(Vertex.POSITION + axis));
                vertex.builtIns().setFloat(Vertex.POSITION + axis, CORNERS[vertex.index()][axis]);
            }
        }
        Image picture = Image.plane(Format.RGBA32F, PICTURE_SIZE, PICTURE_SIZE);
        renderer.rasterize(Topology.TRIANGLES, vertices, DrawState.of(Convention.VULKAN, picture));
        for (int index = 0; index < 4 * PICTURE_SIZE * PICTURE_SIZE; index++) {
            results.accept(picture.read(index / 4 % PICTURE_SIZE, index / 4 / PICTURE_SIZE, 0, 0, 0)
                    .value(index % 4));
        }
    }

    private static List<Vertex> vertices(Shader shader, Random random) {
        List<Vertex> vertices = IntStream.range(0, CORNERS.length)
                .mapToObj(index -> new Vertex(index, 1))
                .toList();
        for (Variable variable : shader.variables()) {
            if (variable.space() == Space.INPUT && variable.placement() instanceof Placement.Slot slot) {
                boolean integer = variable.type() instanceof Type.Vector vector && vector.base() != BaseType.FLOAT;
                int locations = variable.type() instanceof Type.Matrix matrix ? matrix.columns() : 1;
                for (int index = 0; index < vertices.size() * 4 * locations; index++) {
                    int bits = integer ? random.nextInt(2) : Float.floatToRawIntBits(SeededInputs.fraction(random));
                    vertices.get(index % vertices.size())
                            .attributes()
                            .set(4 * slot.location() + index / vertices.size(), bits);
                }
            }
        }
        return vertices;
    }
}
