package shale.backend.gcn.select.stage;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Arguments;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.StageSettings;

/** The inputs of a compute shader, which has no outputs. */
public final class ComputeInterface implements StageInterface {
    private static final int AXES = 3;
    private static final int MAX_INVOCATIONS = 1024;
    private static final int WAVE_INDEX_BITS = 6;

    private final Selection selection;
    private final Shader shader;
    private final Arguments arguments;
    private final Operand[] localId = {Literals.ZERO, Literals.ZERO, Literals.ZERO};
    private int localIdAxes = 1;

    public ComputeInterface(Selection selection, Usage usage, Arguments arguments) {
        this.selection = selection;
        shader = selection.shader();
        this.arguments = arguments;
        if (invocations(shader) > MAX_INVOCATIONS) {
            throw shader.body()
                    .first()
                    .error("a workgroup of " + shader.workgroupSize(0) + " x " + shader.workgroupSize(1) + " x "
                            + shader.workgroupSize(2) + " is past the limit of " + MAX_INVOCATIONS + " invocations");
        }
        for (int axis = 0; axis < AXES; axis++) {
            if ((usage.components(BuiltIn.LOCAL_INVOCATION_ID) >>> axis & 1) != 0 && shader.workgroupSize(axis) > 1) {
                int bits = Integer.SIZE - Integer.numberOfLeadingZeros(shader.workgroupSize(axis) - 1);
                localId[axis] = selection
                        .fields()
                        .extended(selection.emit().builder().input(Registers.vgpr(1), axis), bits, false);
                localIdAxes = axis + 1;
            }
        }
    }

    private static double invocations(Shader shader) {
        double invocations = 1;
        for (int axis = 0; axis < AXES; axis++) {
            invocations *= (double) Integer.toUnsignedLong(shader.workgroupSize(axis));
        }
        return invocations;
    }

    /** The waves in a workgroup, which is 1 in the graphics stages. */
    public static int waves(Shader shader) {
        return shader.stage() == Stage.COMPUTE ? (int) Math.ceil(invocations(shader) / Chip.WAVE_SIZE) : 1;
    }

    @Override
    public void load(Intrinsic load) {
        if (!load.is(IntrinsicOp.LOAD_BUILT_IN)) {
            throw StageInterface.lacks(load);
        }
        int axis = load.get(Attribute.COMPONENT);
        Operand value = switch (load.get(Attribute.BUILT_IN, BuiltIn.class)) {
            case LOCAL_INVOCATION_ID -> localId[axis];
            case WORKGROUP_ID -> arguments.get(Kind.WORKGROUP_ID, axis);
            case WORKGROUP_COUNT -> arguments.get(Kind.WORKGROUP_COUNT, axis);
            case SUBGROUP_COUNT -> Literals.of(waves(shader));
            case SUBGROUP_ID ->
                selection
                        .fields()
                        .extract(arguments.get(Kind.WORKGROUP_WAVES), WAVE_INDEX_BITS, WAVE_INDEX_BITS, false);
            default -> throw StageInterface.lacks(load);
        };
        selection.values().define(load, value);
    }

    @Override
    public void export(Outputs outputs) {
        // Results leave through memory.
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Compute(
                shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2), localIdAxes);
    }
}
