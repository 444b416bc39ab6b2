package shale.sim.core.interpreter;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Shader;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.core.SimulationException.Reason;
import shale.sim.core.Vertex;

/** Launches the waves of one shader. Their registers are kept from one launch to the next, to save allocating them. */
final class InterpretedStage implements Executable {
    private static final int MAXIMUM_WORKGROUP = 1 << 12;

    private final Shader shader;
    private final Variables constants = new Variables();
    private final List<Wave> waves = new ArrayList<>();

    InterpretedStage(Shader shader) {
        this.shader = shader;
    }

    @Override
    public void dispatch(Device device, int groupsX, int groupsY, int groupsZ) {
        int[] size = {shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2)};
        if ((double) size[0] * size[1] * size[2] > MAXIMUM_WORKGROUP) {
            throw new SimulationException(Reason.INPUT, "a workgroup has over " + MAXIMUM_WORKGROUP + " invocations");
        }
        int[] counts = {groupsX, groupsY, groupsZ};
        for (int z = 0; z < groupsZ && groupsX > 0 && groupsY > 0; z++) {
            for (int y = 0; y < groupsY; y++) {
                for (int x = 0; x < groupsX; x++) {
                    run(device, new Workgroup(size, new int[] {x, y, z}, counts).waves());
                }
            }
        }
    }

    @Override
    public void shadeVertices(Device device, List<Vertex> vertices) {
        run(device, List.of(new VertexLanes(vertices)));
    }

    @Override
    public void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments) {
        FragmentLanes lanes = new FragmentLanes(primitive, fragments);
        run(device, List.of(lanes));
        lanes.finish(waves.get(0).helpers());
    }

    /** Runs each wave up to its next barrier in turn, until all have ended. */
    private void run(Device device, List<Lanes> group) {
        Launch launch = new Launch(device, constants, new Variables());
        while (waves.size() < group.size()) {
            waves.add(new Wave(shader));
        }
        List<Sequencer> running = new ArrayList<>();
        for (int index = 0; index < group.size(); index++) {
            waves.get(index).start(launch, group.get(index));
            running.add(new Sequencer(waves.get(index)));
        }
        while (!running.isEmpty()) {
            running.removeIf(Sequencer::runToBarrierOrEnd);
        }
    }
}
