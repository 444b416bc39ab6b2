package shale.sim.core.interpreter;

import java.util.List;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement.Interpolation;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;

/** A batch of vertices, from a lone draw that starts at vertex 0 and instance 0. */
record VertexLanes(List<Vertex> vertices) implements Lanes {
    @Override
    public int count() {
        return vertices.size();
    }

    @Override
    public long builtIn(BuiltIn input, int component, int lane) {
        return switch (input) {
            case VERTEX_INDEX -> vertices.get(lane).index();
            case INSTANCE_INDEX -> vertices.get(lane).instance();
            case BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX, VIEW_INDEX -> 0;
            default -> throw Lanes.lacks(input);
        };
    }

    @Override
    public int input(int lane, int slot, Interpolation interpolation, float offsetX, float offsetY) {
        return vertices.get(lane).attributes().get(slot);
    }

    @Override
    public Slots outputs(int lane) {
        return vertices.get(lane).varyings();
    }

    @Override
    public Slots builtInOutputs(int lane) {
        return vertices.get(lane).builtIns();
    }

    @Override
    public int slotOf(BuiltIn output) {
        return Vertex.slotOf(output);
    }
}
