package shale.sim.core.interpreter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Shader;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.core.SimulationException.Reason;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;

/** Launches the waves of one shader. Their registers are kept from one launch to the next, to save allocating them. */
final class InterpretedStage implements Executable {
    private static final int MAXIMUM_WORKGROUP = 1 << 12;
    private static final int OUTPUT_SLOTS = 128;

    private final Shader shader;
    private final List<Wave> waves = new ArrayList<>();
    private @Nullable Launch previous;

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
        vertices.forEach(vertex -> undefine(device, vertex.varyings()));
        run(device, List.of(new VertexLanes(vertices)));
    }

    @Override
    public void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments) {
        fragments.forEach(fragment -> undefine(device, fragment.colors()));
        FragmentLanes lanes = new FragmentLanes(primitive, fragments);
        run(device, List.of(lanes));
        lanes.finish(waves.get(0).helpers());
    }

    private static void undefine(Device device, Slots outputs) {
        for (int slot = 0; device.undefinedBits() != 0 && slot < OUTPUT_SLOTS; slot++) {
            outputs.set(slot, (int) device.undefinedBits());
        }
    }

    private Launch nextLaunch(Device device) {
        if (previous == null || previous.device() != device) {
            waves.clear();
            previous = new Launch(device, new Variables(device), new Variables(device));
        } else {
            previous = new Launch(device, previous.constants(), new Variables(device));
        }
        return previous;
    }

    /** Runs each wave up to its next barrier in turn, until all have ended. */
    private void run(Device device, List<Lanes> group) {
        Launch launch = nextLaunch(device);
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
