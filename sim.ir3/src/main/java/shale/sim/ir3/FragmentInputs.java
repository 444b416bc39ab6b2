package shale.sim.ir3;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.isa.ir3.abi.Launch;
import shale.sim.core.Barycentrics;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.Vertex;

/** What the rasterizer gives a wave of fragments. */
record FragmentInputs(Primitive primitive, List<Fragment> fragments) {
    private static final float CENTRE = 0.5f;
    private static final int SUBPIXELS = 16;

    /** A value that arrives in a register. The hardware gives x and y in sixteenths, and w and not its reciprocal. */
    int initial(Launch.Signal signal, int lane) {
        Fragment fragment = fragments.get(lane);
        float x = fragment.x() + CENTRE;
        float y = fragment.y() + CENTRE;
        if (signal instanceof Launch.Weight weight) {
            Barycentrics weights = weight.perspective() ? primitive.perspective(x, y) : primitive.linear(x, y);
            return Float.floatToRawIntBits(weight.component() == 0 ? weights.i() : weights.j());
        }
        Launch.BuiltInSignal input = (Launch.BuiltInSignal) signal;
        return switch (input.builtIn()) {
            case FRAG_COORD -> {
                float coordinate = fragment.coordinate(input.component(), primitive);
                yield input.component() < 2
                        ? (int) (coordinate * SUBPIXELS)
                        : Float.floatToRawIntBits(input.component() == 3 ? 1 / coordinate : coordinate);
            }
            case FRONT_FACING -> primitive.isFrontFacing() ? 1 : 0;
            case SAMPLE_MASK -> fragment.isLive() ? 1 : 0;
            case SAMPLE_POSITION -> Float.floatToRawIntBits(CENTRE);
            case PRIMITIVE_ID -> primitive.id();
            default -> 0;
        };
    }

    /** A varying, interpolated by weights or else from the provoking vertex. */
    int varying(Launch.Signal signal, int lane, @Nullable Barycentrics weights) {
        if (signal instanceof Launch.BuiltInSignal input && input.builtIn() == BuiltIn.POINT_COORD) {
            Fragment fragment = fragments.get(lane);
            return Float.floatToRawIntBits(
                    primitive.pointCoordinate(input.component(), fragment.x() + CENTRE, fragment.y() + CENTRE));
        }
        if (signal instanceof Launch.BuiltInSignal input && input.builtIn() == BuiltIn.PRIMITIVE_ID) {
            return primitive.id();
        }
        return Float.floatToRawIntBits(
                weights == null ? at(signal, 0) : weights.interpolate(at(signal, 0), at(signal, 1), at(signal, 2)));
    }

    float atCentre(int slot, int lane) {
        Fragment fragment = fragments.get(lane);
        Barycentrics weights = primitive.perspective(fragment.x() + CENTRE, fragment.y() + CENTRE);
        return Float.intBitsToFloat(varying(new Launch.SlotSignal(slot), lane, weights));
    }

    private float at(Launch.Signal signal, int vertex) {
        return signal instanceof Launch.BuiltInSignal input
                ? primitive.vertex(vertex).builtIns().getFloat(Vertex.slotOf(input.builtIn()) + input.component())
                : primitive.vertex(vertex).varyings().getFloat(((Launch.SlotSignal) signal).slot());
    }
}
