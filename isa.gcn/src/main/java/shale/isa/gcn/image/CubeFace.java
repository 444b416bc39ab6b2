package shale.isa.gcn.image;

import java.util.List;
import shale.ir.api.Operation;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.stage.WaveBuilder;

/** Where a direction meets a cube map. The sampler takes a place from 1 to 2 on a face, and that face. */
public final class CubeFace<V> {
    private static final double SAMPLED_CENTRE = 1.5;
    private static final double LAYER_STRIDE = 8;

    private final WaveBuilder<V> wave;
    private final V index;
    private final List<V> place;
    private final V major;

    /** Brings the place within a half of zero. */
    private final V scale;

    public CubeFace(WaveBuilder<V> wave, List<V> direction) {
        this.wave = wave;
        List<V> parts = wave.cube(direction);
        index = parts.get(0);
        place = parts.subList(1, 3);
        major = parts.get(3);
        scale = wave.apply(Op.FRCP, wave.apply(Op.FABS, major));
    }

    /** Defines a {@code cube_face_index} or a {@code cube_face_coord}. */
    public static <V> void define(WaveBuilder<V> wave, Operation operation) {
        CubeFace<V> face = new CubeFace<>(wave, wave.components(operation.operand(0)));
        wave.define(operation, operation.is(Op.CUBE_FACE_INDEX) ? List.of(face.index) : face.coordinates(0.5));
    }

    private List<V> coordinates(double centre) {
        return List.of(
                wave.apply(Op.FFMA, place.get(0), scale, wave.real(centre)),
                wave.apply(Op.FFMA, place.get(1), scale, wave.real(centre)));
    }

    void addTo(List<V> address, List<List<V>> gradients, V layer) {
        if (!gradients.isEmpty()) {
            addGradients(address, gradients);
        }
        address.addAll(coordinates(SAMPLED_CENTRE));
        // Clamping the sum would change the face, so a negative layer must not reach it.
        V clamped = wave.apply(Op.FMAX, wave.constant(0), layer);
        address.add(wave.isZero(clamped) ? index : wave.apply(Op.FFMA, clamped, wave.real(LAYER_STRIDE), index));
    }

    /** The quotient rule, on the components of each gradient that the face picks from the direction. */
    private void addGradients(List<V> address, List<List<V>> gradients) {
        V alongX = wave.apply(Op.FLT, index, wave.real(2));
        V alongZ = wave.apply(Op.FGE, index, wave.real(4));
        V sign = select(wave.apply(Op.FLT, major, wave.constant(0)), wave.real(-1), wave.real(1));
        for (List<V> gradient : gradients) {
            V x = times(gradient.get(0), sign);
            V down = negate(gradient.get(1));
            V z = times(gradient.get(2), sign);
            V s = select(alongX, negate(z), select(alongZ, x, gradient.get(0)));
            V t = select(alongX, down, select(alongZ, down, z));
            V across = select(alongX, x, select(alongZ, z, times(gradient.get(1), sign)));
            V growth = times(wave.apply(Op.FADD, across, across), scale);
            address.add(times(wave.apply(Op.FFMA, negate(place.get(0)), growth, s), scale));
            address.add(times(wave.apply(Op.FFMA, negate(place.get(1)), growth, t), scale));
        }
    }

    private V select(V condition, V ifTrue, V ifFalse) {
        return wave.apply(Op.BCSEL, condition, ifTrue, ifFalse);
    }

    private V times(V a, V b) {
        return wave.apply(Op.FMUL, a, b);
    }

    private V negate(V a) {
        return wave.apply(Op.FNEG, a);
    }
}
