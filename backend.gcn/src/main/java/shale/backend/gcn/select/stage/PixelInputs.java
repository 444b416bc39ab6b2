package shale.backend.gcn.select.stage;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.Registers;
import shale.ir.api.BuiltIn;
import shale.isa.gcn.abi.StageSettings.PixelInput;

/** The VGPRs that a fragment shader starts with. */
final class PixelInputs {
    private final Map<PixelInput, Operand[]> registers = new EnumMap<>(PixelInput.class);

    PixelInputs(GcnBuilder builder, Usage usage) {
        int register = 0;
        for (PixelInput input : needed(usage)) {
            Operand[] values = new Operand[input.registers()];
            for (int i = 0; i < values.length; i++) {
                values[i] = builder.input(Registers.vgpr(1), register++);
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
        for (int axis = 0; axis < Outputs.COMPONENTS; axis++) {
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
        if (usage.reads(BuiltIn.SAMPLE_ID)
                || usage.reads(BuiltIn.SAMPLE_POSITION)
                || (usage.reads(BuiltIn.SAMPLE_MASK)
                        && (needed.contains(PixelInput.PERSPECTIVE_SAMPLE)
                                || needed.contains(PixelInput.LINEAR_SAMPLE)))) {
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

    Operand[] get(PixelInput input) {
        return Objects.requireNonNull(registers.get(input));
    }

    Set<PixelInput> enabled() {
        return EnumSet.copyOf(registers.keySet());
    }
}
