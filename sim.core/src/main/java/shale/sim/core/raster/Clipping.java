package shale.sim.core.raster;

import shale.sim.core.Primitive;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;

/** Tests a primitive's pixels against the near and far planes and the shader's own clip and cull distances. */
final class Clipping {
    private final Primitive primitive;
    private boolean crossesDepthRange;
    private int crossedPlanes;

    Clipping(Primitive primitive, DrawState state) {
        this.primitive = primitive;
        for (int corner = 0; corner < 3; corner++) {
            Slots outputs = primitive.vertex(corner).builtIns();
            float z = outputs.getFloat(Vertex.POSITION + 2);
            float w = outputs.getFloat(Vertex.POSITION + 3);
            crossesDepthRange |= z > w || z < (state.convention() == Convention.OPENGL ? -w : 0);
            crossedPlanes |= negativeDistances(outputs, Vertex.CLIP_DISTANCE) & state.clipPlanes();
        }
    }

    /** Returns whether every vertex has the same cull distance negative. */
    static boolean isCulled(Primitive primitive) {
        int outside = -1;
        for (int corner = 0; corner < 3; corner++) {
            outside &= negativeDistances(primitive.vertex(corner).builtIns(), Vertex.CULL_DISTANCE);
        }
        return outside != 0;
    }

    boolean keepsAll() {
        return !crossesDepthRange && crossedPlanes == 0;
    }

    boolean keeps(float x, float y) {
        if (crossesDepthRange && Math.abs(primitive.depth(x, y) - 0.5f) > 0.5f) {
            return false;
        }
        for (int planes = crossedPlanes; planes != 0; planes &= planes - 1) {
            int slot = Vertex.CLIP_DISTANCE + Integer.numberOfTrailingZeros(planes);
            if (primitive.perspective(x, y).interpolate(distance(0, slot), distance(1, slot), distance(2, slot)) < 0) {
                return false;
            }
        }
        return true;
    }

    private float distance(int corner, int slot) {
        return primitive.vertex(corner).builtIns().getFloat(slot);
    }

    private static int negativeDistances(Slots outputs, int firstSlot) {
        int negative = 0;
        for (int plane = 0; plane < Vertex.DISTANCES; plane++) {
            negative |= outputs.getFloat(firstSlot + plane) < 0 ? 1 << plane : 0;
        }
        return negative;
    }
}
