package shale.sim.gcn;

import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.GcnCode;
import shale.isa.gcn.abi.Launch;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.core.Simulator;
import shale.sim.core.Vertex;

/** Runs the code of gfx803 and gfx900 from its bytes and launch settings alone. */
@Component
public final class GcnSimulator implements Simulator {
    @Override
    public boolean runs(String target) {
        return Arrays.stream(Chip.values()).anyMatch(chip -> chip.targetName().equals(target));
    }

    @Override
    public Executable load(String target, Shader shader, MachineCode code) {
        if (!(code instanceof GcnCode gcn)) {
            throw new SimulationException(
                    SimulationException.Reason.CODE, "the code for " + target + " has no GCN launch settings");
        }
        return load(code.bytes(), gcn.launch());
    }

    /** Loads code from any compiler. */
    public static Executable load(byte[] bytes, Launch launch) {
        return new GcnExecutable(new Program(bytes, launch));
    }

    private record GcnExecutable(Program program) implements Executable {
        @Override
        public void dispatch(Device device, int groupsX, int groupsY, int groupsZ) {
            new Dispatch(program, device, new int[] {groupsX, groupsY, groupsZ}).run();
        }

        @Override
        public void shadeVertices(Device device, List<Vertex> vertices) {
            new VertexWave(program, vertices).run(device);
        }

        @Override
        public void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments) {
            new FragmentWave(program, primitive, fragments).run(device);
        }
    }
}
