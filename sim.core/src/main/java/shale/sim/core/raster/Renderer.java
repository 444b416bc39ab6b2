package shale.sim.core.raster;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Shader;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Vertex;

/** Draws with one vertex and fragment pair. A draw is {@link #shadeVertices} and then {@link #rasterize}. */
public final class Renderer {
    private final Device device;
    private final Executable vertexStage;
    private final Executable fragmentStage;
    private final FragmentTraits traits;

    /** Creates a renderer. {@code fragmentShader} is the IR that {@code fragmentStage} was compiled from. */
    public Renderer(Device device, Executable vertexStage, Executable fragmentStage, Shader fragmentShader) {
        this.device = device;
        this.vertexStage = vertexStage;
        this.fragmentStage = fragmentStage;
        this.traits = FragmentTraits.of(fragmentShader);
    }

    /** Fills in the outputs of any number of vertices. */
    public void shadeVertices(List<Vertex> vertices) {
        for (int first = 0; first < vertices.size(); first += Executable.LANES) {
            int end = Math.min(first + Executable.LANES, vertices.size());
            vertexStage.shadeVertices(device, vertices.subList(first, end));
        }
    }

    /** Draws the primitives that shaded vertices form, in order. */
    public void rasterize(Topology topology, List<Vertex> vertices, DrawState state) {
        for (int id = 0; id < topology.primitives(vertices.size()); id++) {
            int[] indices = topology.corners(id, state.convention());
            Vertex[] corners = {vertices.get(indices[0]), vertices.get(indices[1]), vertices.get(indices[2])};
            ScreenShape shape =
                    topology == Topology.POINTS ? new Point(corners[0], id, state) : new Triangle(corners, id, state);
            Region region = regionToShade(shape.bounds().intersection(Region.of(state.color())), state);
            if (!region.isEmpty() && !Clipping.isCulled(shape)) {
                new Scan(device, fragmentStage, traits, shape, state, region).run();
            }
        }
    }

    /** Shades every quad that one triangle touches, and returns the fragments in order with all their outputs. */
    public static List<Fragment> shadeTriangle(
            Device device, Executable stage, Shader shader, List<Vertex> corners, DrawState state) {
        Triangle triangle = new Triangle(corners.toArray(Vertex[]::new), 0, state);
        Region region = triangle.bounds().intersection(Region.of(state.color()));
        List<Fragment> fragments = new ArrayList<>();
        new Scan(device, stage, FragmentTraits.of(shader), triangle, state, region).shadeQuads(fragments::add);
        return fragments;
    }

    private Region regionToShade(Region bounds, DrawState state) {
        if (traits.writesMemory()) {
            return bounds;
        }
        Region needed = Region.EMPTY;
        for (Region observed : state.observed()) {
            needed = needed.hull(observed.intersection(bounds));
        }
        return needed;
    }
}
