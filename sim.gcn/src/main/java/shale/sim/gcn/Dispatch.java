package shale.sim.gcn;

import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.Device;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;

/** Runs a grid of workgroups, one after another. */
final class Dispatch implements StagePort {
    private final Program program;
    private final Device device;
    private final StageSettings.Compute settings;
    private final int[] counts;
    private final int[] group = new int[3];

    Dispatch(Program program, Device device, int[] counts) {
        this.program = program;
        this.device = device;
        this.settings = (StageSettings.Compute) program.launch().stage();
        this.counts = counts;
    }

    void run() {
        program.attach(device, this);
        for (group[2] = 0; group[2] < counts[2]; group[2]++) {
            for (group[1] = 0; group[1] < counts[1]; group[1]++) {
                for (group[0] = 0; group[0] < counts[0]; group[0]++) {
                    for (int wave = 0; wave < program.waves().size(); wave++) {
                        start(wave);
                    }
                    program.run(device);
                }
            }
        }
    }

    private void start(int index) {
        int first = index * Lanes.COUNT;
        long lanes = Lanes.lowest(LaunchCheck.invocations(program.launch()) - first);
        VectorFile vectors = program.start(index, lanes, device).vectors();
        int[] sizes = {settings.sizeX(), settings.sizeY(), settings.sizeZ()};
        for (int axis = 0, stride = 1; axis < settings.localIdAxes(); stride *= sizes[axis++]) {
            int size = sizes[axis];
            int divisor = stride;
            vectors.fill(Operands.vgpr(axis), lanes, lane -> (first + lane) / divisor % size);
        }
    }

    @Override
    public int argument(Argument argument) {
        return switch (argument.kind()) {
            case WORKGROUP_COUNT -> counts[argument.index()];
            case WORKGROUP_ID -> group[argument.index()];
            default -> StagePort.super.argument(argument);
        };
    }
}
