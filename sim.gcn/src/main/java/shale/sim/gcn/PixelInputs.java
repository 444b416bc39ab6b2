package shale.sim.gcn;

import java.util.List;
import java.util.Set;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.sim.core.Barycentrics;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;

/** Fills the VGPRs with which a fragment shader starts. */
record PixelInputs(Primitive primitive, List<Fragment> fragments) {
    /** A point has one vertex thrice, so any weights suit its varyings. Its coordinates serve as the weights. */
    static boolean isPoint(Primitive primitive) {
        return primitive.vertex(0).equals(primitive.vertex(1));
    }

    void write(Set<PixelInput> inputs, VectorFile vectors) {
        long lanes = Lanes.lowest(fragments.size());
        int register = Operands.vgpr(0);
        for (PixelInput input : PixelInput.values()) {
            if (inputs.contains(input) && input.registers() > 1) {
                writeWeights(input, vectors, register);
            } else if (inputs.contains(input)) {
                vectors.fill(register, lanes, lane -> value(input, fragments.get(lane)));
            }
            register += inputs.contains(input) ? input.registers() : 0;
        }
    }

    private void writeWeights(PixelInput input, VectorFile vectors, int register) {
        boolean point = isPoint(primitive);
        boolean linear = input.compareTo(PixelInput.LINEAR_SAMPLE) >= 0;
        boolean pulled = input == PixelInput.PERSPECTIVE_PULL_MODEL;
        for (int lane = 0; lane < fragments.size(); lane++) {
            float x = fragments.get(lane).x() + 0.5f;
            float y = fragments.get(lane).y() + 0.5f;
            Barycentrics weights = point
                    ? new Barycentrics(primitive.pointCoordinate(0, x, y), primitive.pointCoordinate(1, x, y))
                    : linear ? primitive.linear(x, y) : primitive.perspective(x, y);
            float scale = pulled ? primitive.inverseW(x, y) : 1;
            vectors.lanes(register)[lane] = Float.floatToRawIntBits(weights.i() * scale);
            vectors.lanes(register + 1)[lane] = Float.floatToRawIntBits(weights.j() * scale);
            if (pulled) {
                vectors.lanes(register + 2)[lane] = Float.floatToRawIntBits(scale);
            }
        }
        vectors.written(register, input.registers(), Lanes.lowest(fragments.size()), 0);
    }

    /** The hardware gives a pixel's centre, also to a shader that counts in whole pixels. */
    private static int centre(float coordinate) {
        return Float.floatToRawIntBits((float) Math.floor(coordinate) + 0.5f);
    }

    private int value(PixelInput input, Fragment fragment) {
        return switch (input) {
            case POSITION_X -> centre(fragment.coordinate(0, primitive));
            case POSITION_Y -> centre(fragment.coordinate(1, primitive));
            case POSITION_Z -> Float.floatToRawIntBits(fragment.coordinate(2, primitive));
            case POSITION_W -> Float.floatToRawIntBits(1 / fragment.coordinate(3, primitive));
            case FRONT_FACE -> primitive.isFrontFacing() ? 1 : 0;
            case SAMPLE_COVERAGE -> fragment.isLive() ? 1 : 0;
            case POSITION_FIXED -> fragment.x() | fragment.y() << Short.SIZE;
            default -> 0;
        };
    }
}
