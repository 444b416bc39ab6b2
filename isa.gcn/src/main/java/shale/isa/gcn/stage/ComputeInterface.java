package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.layout.Usage;

/** The inputs of a compute shader, which has no outputs. */
final class ComputeInterface<V> extends StageInterface<V> {
    private static final int AXES = 3;
    private static final int MAX_INVOCATIONS = 1024;
    private static final int WAVE_INDEX_BITS = 6;

    private final Shader shader;
    private final List<V> localId = new ArrayList<>();
    private int localIdAxes = 1;

    ComputeInterface(WaveBuilder<V> wave, Usage usage) {
        super(wave);
        shader = wave.shader();
        if (Usage.invocations(shader) > MAX_INVOCATIONS) {
            throw tooLarge("a workgroup of " + shader.workgroupSize(0) + " x " + shader.workgroupSize(1) + " x "
                    + shader.workgroupSize(2) + " is past the limit of " + MAX_INVOCATIONS + " invocations");
        }
        for (int axis = 0; axis < AXES; axis++) {
            int bits = Integer.SIZE - Integer.numberOfLeadingZeros(shader.workgroupSize(axis) - 1);
            boolean varies = (usage.components(BuiltIn.LOCAL_INVOCATION_ID) >>> axis & 1) != 0 && bits > 0;
            localId.add(varies ? wave.input(axis, bits) : wave.constant(0));
            localIdAxes = varies ? axis + 1 : localIdAxes;
        }
    }

    @Override
    V input(Intrinsic load) {
        throw lacks(load, "inputs");
    }

    @Override
    V builtIn(Intrinsic load, BuiltIn builtIn, int axis) {
        return switch (builtIn) {
            case LOCAL_INVOCATION_ID -> localId.get(axis);
            case WORKGROUP_ID -> wave.argument(Kind.WORKGROUP_ID, axis);
            case WORKGROUP_COUNT -> wave.argument(Kind.WORKGROUP_COUNT, axis);
            case SUBGROUP_COUNT -> wave.constant(Usage.waves(shader));
            case SUBGROUP_ID -> wave.field(wave.argument(Kind.WORKGROUP_WAVES, 0), WAVE_INDEX_BITS, WAVE_INDEX_BITS);
            default -> throw lacks(load, builtIn.name());
        };
    }

    @Override
    public void export() {
        // Results leave through memory.
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Compute(
                shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2), localIdAxes);
    }
}
