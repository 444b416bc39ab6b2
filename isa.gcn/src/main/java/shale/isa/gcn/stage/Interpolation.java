package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.Intrinsic;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.isa.gcn.abi.StageSettings.Varying;
import shale.isa.gcn.layout.Usage;

/** Interpolates a fragment shader's attributes, and numbers them in the order of their first use. */
final class Interpolation<V> {
    private final WaveBuilder<V> wave;
    private final PixelInputs<V> inputs;
    private final List<StageSettings.Attribute> attributes = new ArrayList<>();

    /** For the inputs that are linear on the screen, each register's change along x and then along y. */
    private final Map<PixelInput, List<V>> slopes = new EnumMap<>(PixelInput.class);

    private record Shifted(PixelInput input, List<?> offset) {}

    /** The slopes are taken here, while whole quads are sure to be active. */
    Interpolation(WaveBuilder<V> wave, Usage usage, PixelInputs<V> inputs) {
        this.wave = wave;
        this.inputs = inputs;
        for (PixelInput input : List.of(PixelInput.PERSPECTIVE_PULL_MODEL, PixelInput.LINEAR_CENTRE)) {
            if (inputs.has(input) && usage.lastQuadUser() != null) {
                List<V> changes = new ArrayList<>();
                for (V centre : inputs.get(input)) {
                    changes.add(wave.derivative(centre, 0));
                    changes.add(wave.derivative(centre, 1));
                }
                slopes.put(input, changes);
            }
        }
    }

    List<StageSettings.Attribute> attributes() {
        return attributes;
    }

    /** A channel of a varying, which is flat if there are no barycentrics. */
    V interpolate(Intrinsic load, Varying varying, int channel, List<V> barycentrics) {
        return wave.interpolate(number(load, varying, barycentrics.isEmpty()), channel, barycentrics);
    }

    private int number(Intrinsic load, Varying varying, boolean flat) {
        for (int i = 0; i < attributes.size(); i++) {
            Varying other = attributes.get(i).varying();
            if (other.source() == varying.source()
                    && other.location() == varying.location()
                    && attributes.get(i).flat() == flat) {
                return i;
            }
        }
        if (attributes.size() == Usage.LOCATIONS) {
            throw load.error("there are more than " + Usage.LOCATIONS + " vectors of inputs");
        }
        attributes.add(new StageSettings.Attribute(varying, flat));
        return attributes.size() - 1;
    }

    /** The barycentrics at an offset from the pixel's centre. Those of the pull model are then divided by 1 / w. */
    List<V> shifted(PixelInput input, List<V> offset) {
        return wave.shared(new Shifted(input, offset), () -> {
            List<V> moved = new ArrayList<>(inputs.get(input));
            List<V> changes = Objects.requireNonNull(slopes.get(input));
            for (int i = 0; i < changes.size(); i++) {
                moved.set(i / 2, wave.apply(Op.FFMA, offset.get(i % 2), changes.get(i), moved.get(i / 2)));
            }
            if (moved.size() == 2) {
                return moved;
            }
            V w = wave.apply(Op.FRCP, moved.get(2));
            return List.of(wave.apply(Op.FMUL, moved.get(0), w), wave.apply(Op.FMUL, moved.get(1), w));
        });
    }
}
