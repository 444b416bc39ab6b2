package shale.sim.gcn;

import java.util.Comparator;
import java.util.List;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.SimulationException;
import shale.sim.gcn.wave.Lanes;

/** Refuses launch settings that the hardware's registers cannot express. */
final class LaunchCheck {
    private static final int WORKGROUP_LIMIT = 1024;
    private static final int VARYING_LIMIT = 32;

    private LaunchCheck() {}

    /** The most invocations that run together. */
    static int invocations(Launch launch) {
        return launch.stage() instanceof StageSettings.Compute compute
                ? compute.sizeX() * compute.sizeY() * compute.sizeZ()
                : Lanes.COUNT;
    }

    static void check(Launch launch) {
        Launch.Resources resources = launch.resources();
        require(
                resources.sgprs() <= Chip.SGPR_LIMIT && resources.vgprs() <= Chip.VGPR_LIMIT,
                "more registers than a wave can have");
        require(resources.ldsBytes() <= Chip.LDS_LIMIT, "more shared memory than a workgroup can have");
        require(invocations(launch) <= WORKGROUP_LIMIT, "too large a workgroup");
        require(inputRegisters(launch.stage()) <= resources.vgprs(), "more inputs than VGPRs");
        checkArguments(launch.arguments());
        if (launch.stage() instanceof StageSettings.Fragment fragment) {
            require(fragment.inputs().stream().anyMatch(input -> input.registers() > 1), "no barycentrics");
            require(fragment.attributes().size() <= VARYING_LIMIT, "too many attributes");
            require(launch.arguments().contains(Argument.of(Argument.Kind.PRIMITIVE_MASK)), "no primitive mask");
        } else if (launch.stage() instanceof StageSettings.Vertex vertex) {
            require(vertex.parameters().size() <= VARYING_LIMIT, "too many parameters");
        }
    }

    private static int inputRegisters(StageSettings stage) {
        if (stage instanceof StageSettings.Fragment fragment) {
            return fragment.inputs().stream()
                    .mapToInt(StageSettings.PixelInput::registers)
                    .sum();
        }
        return stage instanceof StageSettings.Compute compute
                ? compute.localIdAxes()
                : ((StageSettings.Vertex) stage).instanceId() ? 2 : 1;
    }

    private static void checkArguments(List<Argument> arguments) {
        int user = arguments.stream()
                .filter(argument -> argument.kind().isUserData())
                .mapToInt(Argument::registers)
                .sum();
        require(user <= Launch.USER_SGPRS, "too much user data");
        List<Argument> system = arguments.stream()
                .dropWhile(argument -> argument.kind().isUserData())
                .toList();
        List<Argument> ordered = system.stream()
                .filter(argument -> !argument.kind().isUserData())
                .sorted(Comparator.comparing(Argument::kind).thenComparing(Argument::index))
                .toList();
        require(system.equals(ordered), "system values out of the hardware's order");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new SimulationException(SimulationException.Reason.CODE, "the launch settings have " + otherwise);
        }
    }
}
