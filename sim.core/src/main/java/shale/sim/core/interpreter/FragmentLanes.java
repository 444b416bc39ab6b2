package shale.sim.core.interpreter;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement.Interpolation;
import shale.sim.core.Barycentrics;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;

/** A batch of quads from one primitive, in a framebuffer with one sample a pixel. */
final class FragmentLanes implements Lanes {
    private static final int DEPTH = 0;
    private static final int SAMPLE_MASK = 1;
    private static final int STENCIL = 2;

    private final Primitive primitive;
    private final List<Fragment> fragments;
    private final @Nullable Slots[] builtInOutputs;
    private final @Nullable Barycentrics[] centers;

    FragmentLanes(Primitive primitive, List<Fragment> fragments) {
        this.primitive = primitive;
        this.fragments = fragments;
        builtInOutputs = new Slots[fragments.size()];
        centers = new Barycentrics[fragments.size()];
    }

    @Override
    public int count() {
        return fragments.size();
    }

    @Override
    public long helpers() {
        long helpers = 0;
        for (int lane = 0; lane < count(); lane++) {
            helpers |= fragments.get(lane).isLive() ? 0 : 1L << lane;
        }
        return helpers;
    }

    @Override
    public long builtIn(BuiltIn input, int component, int lane) {
        Fragment fragment = fragments.get(lane);
        return switch (input) {
            case FRAG_COORD -> Float.floatToRawIntBits(fragment.coordinate(component, primitive));
            case POINT_COORD ->
                Float.floatToRawIntBits(primitive.pointCoordinate(component, fragment.x() + 0.5f, fragment.y() + 0.5f));
            case FRONT_FACING -> Wave.bool(primitive.isFrontFacing());
            case HELPER_INVOCATION -> Wave.bool(!fragment.isLive());
            case PRIMITIVE_ID -> primitive.id();
            case SAMPLE_MASK -> fragment.isLive() ? 1 : 0;
            case SAMPLE_POSITION -> Float.floatToRawIntBits(0.5f);
            case SAMPLE_ID, VIEW_INDEX -> 0;
            case LAYER, VIEWPORT_INDEX -> primitive.vertex(0).builtIns().get(Vertex.slotOf(input));
            case CLIP_DISTANCE, CULL_DISTANCE -> distance(Vertex.slotOf(input) + component, lane);
            default -> throw Lanes.lacks(input);
        };
    }

    private int distance(int slot, int lane) {
        return Float.floatToRawIntBits(center(lane)
                .interpolate(
                        primitive.vertex(0).builtIns().getFloat(slot),
                        primitive.vertex(1).builtIns().getFloat(slot),
                        primitive.vertex(2).builtIns().getFloat(slot)));
    }

    @Override
    public int input(int lane, int slot, Interpolation interpolation, float offsetX, float offsetY) {
        if (interpolation == Interpolation.FLAT) {
            return primitive.vertex(0).varyings().get(slot);
        }
        float x = fragments.get(lane).x() + 0.5f + offsetX;
        float y = fragments.get(lane).y() + 0.5f + offsetY;
        Barycentrics weights;
        if (interpolation == Interpolation.NO_PERSPECTIVE) {
            weights = primitive.linear(x, y);
        } else {
            weights = offsetX == 0 && offsetY == 0 ? center(lane) : primitive.perspective(x, y);
        }
        return Float.floatToRawIntBits(weights.interpolate(varying(0, slot), varying(1, slot), varying(2, slot)));
    }

    private float varying(int vertex, int slot) {
        return primitive.vertex(vertex).varyings().getFloat(slot);
    }

    private Barycentrics center(int lane) {
        Barycentrics weights = centers[lane];
        if (weights == null) {
            weights = primitive.perspective(
                    fragments.get(lane).x() + 0.5f, fragments.get(lane).y() + 0.5f);
            centers[lane] = weights;
        }
        return weights;
    }

    @Override
    public Slots outputs(int lane) {
        return fragments.get(lane).colors();
    }

    /** A depth of NaN stands for none written. */
    @Override
    public Slots builtInOutputs(int lane) {
        Slots outputs = builtInOutputs[lane];
        if (outputs == null) {
            outputs = new Slots();
            outputs.setFloat(DEPTH, Float.NaN);
            outputs.set(SAMPLE_MASK, -1);
            builtInOutputs[lane] = outputs;
        }
        return outputs;
    }

    @Override
    public int slotOf(BuiltIn output) {
        return switch (output) {
            case FRAG_DEPTH -> DEPTH;
            case SAMPLE_MASK -> SAMPLE_MASK;
            case FRAG_STENCIL -> STENCIL;
            default -> throw Lanes.lacks(output);
        };
    }

    /** Hands the fragments what the shader decided about them. */
    void finish(long discarded) {
        for (int lane = 0; lane < count(); lane++) {
            Slots outputs = builtInOutputs[lane];
            if (Wave.holds(discarded, lane) || (outputs != null && (outputs.get(SAMPLE_MASK) & 1) == 0)) {
                fragments.get(lane).discard();
            } else if (outputs != null && !Float.isNaN(outputs.getFloat(DEPTH))) {
                fragments.get(lane).setDepth(outputs.getFloat(DEPTH));
            }
        }
    }
}
