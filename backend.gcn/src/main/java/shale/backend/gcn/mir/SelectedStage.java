package shale.backend.gcn.mir;

import java.nio.ByteBuffer;
import java.util.List;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Register;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.StageSettings;

/**
 * What instruction selection hands on: a program, and the parts of its launch that registers do not affect.
 *
 * @param scratchBytes private memory for each lane, from offset 0; spills go after it
 * @param constantData the bytes at {@link GcnBuilder#constantData}
 */
public record SelectedStage(
        Program program,
        int floatMode,
        List<Argument> arguments,
        List<DescriptorRange> descriptors,
        StageSettings settings,
        int ldsBytes,
        int scratchBytes,
        ByteBuffer constantData) {

    /** How many SGPRs the arguments fill. */
    public int argumentSgprs() {
        int sgprs = 0;
        for (Argument argument : arguments) {
            sgprs += argument.registers();
        }
        return sgprs;
    }

    /** How many VGPRs the hardware fills. */
    public int inputVgprs() {
        if (settings instanceof StageSettings.Fragment fragment) {
            int vgprs = 0;
            for (StageSettings.PixelInput input : fragment.inputs()) {
                vgprs += input.registers();
            }
            return vgprs;
        }
        return settings instanceof StageSettings.Vertex vertex
                ? (vertex.instanceId() ? 2 : 1)
                : ((StageSettings.Compute) settings).localIdAxes();
    }

    /** The first SGPR of the first argument of a kind, or {@link Register#NONE}. */
    public int register(Argument.Kind kind) {
        int register = 0;
        for (Argument argument : arguments) {
            if (argument.kind() == kind) {
                return register;
            }
            register += argument.registers();
        }
        return Register.NONE;
    }

    /** Selects one stage's instructions. */
    @FunctionalInterface
    public interface Selector {
        /**
         * Selects afresh. It is called a second time only if VGPRs spill and the first result had no scratch arguments.
         *
         * @param needsScratch whether the arguments must include SCRATCH_BASE and SCRATCH_OFFSET, used or not
         */
        SelectedStage select(boolean needsScratch);
    }
}
