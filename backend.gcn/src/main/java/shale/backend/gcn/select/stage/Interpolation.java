package shale.backend.gcn.select.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.subgroup.Quads;
import shale.ir.api.Intrinsic;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.isa.gcn.abi.StageSettings.Varying;

/** Interpolates a fragment shader's attributes, and numbers them in the order of their first use. */
final class Interpolation {
    /** The operand of v_interp_mov_f32 that names the provoking vertex's value. */
    private static final int PROVOKING_VERTEX = 2;

    private final Emitter emit;
    private final PixelInputs inputs;
    private final List<StageSettings.Attribute> attributes = new ArrayList<>();

    /** For the inputs that are linear on the screen, each register's change along x and then along y. */
    private final Map<PixelInput, Operand[]> slopes = new EnumMap<>(PixelInput.class);

    private record Shifted(PixelInput input, Operand x, Operand y) {}

    /** The slopes are taken here, while whole quads are sure to be active. They die if nothing needs them. */
    Interpolation(Emitter emit, Quads quads, PixelInputs inputs) {
        this.emit = emit;
        this.inputs = inputs;
        for (PixelInput input : List.of(PixelInput.PERSPECTIVE_PULL_MODEL, PixelInput.LINEAR_CENTRE)) {
            if (inputs.has(input)) {
                Operand[] centre = inputs.get(input);
                Operand[] changes = new Operand[2 * centre.length];
                Arrays.setAll(changes, i -> quads.derivative(centre[i / 2], Integer.SIZE, i % 2, false));
                slopes.put(input, changes);
            }
        }
    }

    List<StageSettings.Attribute> attributes() {
        return attributes;
    }

    Operand flat(Intrinsic load, Varying varying, int channel) {
        return locate(emit.builder().emit(Opcode.V_INTERP_MOV_F32), number(load, varying, true), channel)
                .set(Field.IMMEDIATE, PROVOKING_VERTEX)
                .value();
    }

    Operand smooth(Intrinsic load, Varying varying, int channel, Operand[] barycentrics) {
        int number = number(load, varying, false);
        Operand partial = locate(emit.builder().emit(Opcode.V_INTERP_P1_F32, barycentrics[0]), number, channel)
                .value();
        return locate(emit.builder().emit(Opcode.V_INTERP_P2_F32, barycentrics[1], partial), number, channel)
                .value();
    }

    private static GcnInstruction locate(GcnInstruction instruction, int attribute, int channel) {
        return instruction.set(Field.ATTRIBUTE, attribute).set(Field.CHANNEL, channel);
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
    Operand[] shifted(PixelInput input, Operand[] offset) {
        return emit.words(emit.reuse().get(new Shifted(input, offset[0], offset[1]), () -> {
            Operand[] moved = inputs.get(input).clone();
            Operand[] changes = Objects.requireNonNull(slopes.get(input));
            for (int i = 0; i < changes.length; i++) {
                moved[i / 2] = emit.vector(Opcode.V_MAD_F32, offset[i % 2], changes[i], moved[i / 2]);
            }
            if (moved.length == 2) {
                return emit.join(moved);
            }
            Operand w = emit.vector(Opcode.V_RCP_F32, moved[2]);
            return emit.join(emit.vector(Opcode.V_MUL_F32, moved[0], w), emit.vector(Opcode.V_MUL_F32, moved[1], w));
        }));
    }
}
