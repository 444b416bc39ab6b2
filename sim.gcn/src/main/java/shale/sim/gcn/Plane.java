package shale.sim.gcn;

import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.Primitive;
import shale.sim.core.Vertex;

/**
 * One channel of an attribute across a primitive, as the hardware keeps it for interpolation.
 *
 * @param origin P0: the bits at the provoking vertex
 * @param alongI P10: the change from there to vertex 1
 * @param alongJ P20: the change from there to vertex 2
 */
record Plane(int origin, float alongI, float alongJ) {
    static Plane of(Primitive primitive, StageSettings.Attribute attribute, int channel) {
        if (attribute.varying().source() == StageSettings.Source.POINT_COORDINATE) {
            return pointCoordinate(primitive, channel);
        }
        int origin = value(primitive, 0, attribute.varying(), channel);
        if (attribute.flat()) {
            return new Plane(origin, 0, 0);
        }
        float first = Float.intBitsToFloat(origin);
        return new Plane(
                origin,
                Float.intBitsToFloat(value(primitive, 1, attribute.varying(), channel)) - first,
                Float.intBitsToFloat(value(primitive, 2, attribute.varying(), channel)) - first);
    }

    /** The bits that v_interp_mov_f32 reads. */
    int parameter(int which) {
        return which == 2 ? origin : Float.floatToRawIntBits(which == 0 ? alongI : alongJ);
    }

    private static int value(Primitive primitive, int index, StageSettings.Varying varying, int channel) {
        Vertex vertex = primitive.vertex(index);
        int slot = 4 * varying.location() + channel;
        return switch (varying.source()) {
            case USER -> vertex.varyings().get(slot);
            case CLIP_DISTANCE -> vertex.builtIns().get(Vertex.CLIP_DISTANCE + slot);
            case CULL_DISTANCE -> vertex.builtIns().get(Vertex.CULL_DISTANCE + slot);
            case LAYER -> vertex.builtIns().get(Vertex.LAYER);
            case VIEWPORT -> vertex.builtIns().get(Vertex.VIEWPORT);
            case PRIMITIVE_ID -> primitive.id();
            case POINT_COORDINATE -> throw new IllegalArgumentException("a vertex has no point coordinate");
        };
    }

    /** A point's barycentrics are its coordinates; see {@link PixelInputs}. */
    private static Plane pointCoordinate(Primitive primitive, int channel) {
        boolean point = PixelInputs.isPoint(primitive);
        return new Plane(0, point && channel == 0 ? 1 : 0, point && channel == 1 ? 1 : 0);
    }
}
