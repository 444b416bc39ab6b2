package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import shale.ir.api.BuiltIn;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.isa.gcn.layout.Usage;

/** The VGPRs that a fragment shader starts with. */
final class PixelInputs<V> {
    private final Map<PixelInput, List<V>> registers = new EnumMap<>(PixelInput.class);

    PixelInputs(WaveBuilder<V> wave, Usage usage) {
        int register = 0;
        for (PixelInput input : needed(usage)) {
            List<V> values = new ArrayList<>();
            for (int i = 0; i < input.registers(); i++) {
                values.add(wave.input(register++, Integer.SIZE));
            }
            registers.put(input, values);
        }
    }

    private static Set<PixelInput> needed(Usage usage) {
        Set<PixelInput> needed = EnumSet.copyOf(usage.pixelInputs());
        boolean hasBarycentrics = needed.size() > (needed.contains(PixelInput.PERSPECTIVE_PULL_MODEL) ? 1 : 0);
        // The hardware needs some pair of barycentrics, and a perspective one if it is to give w.
        if (!hasBarycentrics
                || usage.reads(BuiltIn.POINT_COORD)
                || usage.reads(BuiltIn.CLIP_DISTANCE)
                || usage.reads(BuiltIn.CULL_DISTANCE)
                || usage.components(BuiltIn.FRAG_COORD) >>> 3 != 0) {
            needed.add(PixelInput.PERSPECTIVE_CENTRE);
        }
        for (int axis = 0; axis < BuiltIn.FRAG_COORD.components(); axis++) {
            if ((usage.components(BuiltIn.FRAG_COORD) >>> axis & 1) != 0) {
                needed.add(position(axis));
            }
        }
        if (usage.reads(BuiltIn.FRONT_FACING)) {
            needed.add(PixelInput.FRONT_FACE);
        }
        if (usage.reads(BuiltIn.SAMPLE_MASK)) {
            needed.add(PixelInput.SAMPLE_COVERAGE);
        }
        boolean perSample = needed.contains(PixelInput.PERSPECTIVE_SAMPLE) || needed.contains(PixelInput.LINEAR_SAMPLE);
        if (usage.reads(BuiltIn.SAMPLE_ID)
                || usage.reads(BuiltIn.SAMPLE_POSITION)
                || (usage.reads(BuiltIn.SAMPLE_MASK) && perSample)) {
            needed.add(PixelInput.ANCILLARY);
        }
        return needed;
    }

    static PixelInput position(int axis) {
        return PixelInput.values()[PixelInput.POSITION_X.ordinal() + axis];
    }

    boolean has(PixelInput input) {
        return registers.containsKey(input);
    }

    List<V> get(PixelInput input) {
        return Objects.requireNonNull(registers.get(input));
    }

    V first(PixelInput input) {
        return get(input).get(0);
    }

    Set<PixelInput> enabled() {
        return EnumSet.copyOf(registers.keySet());
    }
}
