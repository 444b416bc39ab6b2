package shale.sim.ir3;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.isa.ir3.abi.Launch;
import shale.sim.core.Barycentrics;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.core.Vertex;
import shale.sim.core.image.Coordinates;
import shale.sim.core.image.Image;
import shale.sim.core.image.Lookup;
import shale.sim.core.image.Sampler;

/** A checked program, with the part of the driver and the fixed hardware that fills its inputs and takes its outputs. */
final class LoadedStage implements Executable {
    private static final Buffer NO_SHARED_MEMORY = new Buffer(new byte[0]);

    private final List<Decoded> program;
    private final Launch launch;

    /** Gives a lane's value of a signal. */
    @FunctionalInterface
    private interface Signals {
        int of(Launch.Signal signal, int lane);
    }

    LoadedStage(byte[] code, Launch launch) {
        this.launch = launch;
        program = Decoded.all(code);
        Hazards.check(
                program,
                launch.inputs().stream()
                        .filter(input -> input.signal() instanceof Launch.Prefetch)
                        .map(Launch.Input::number)
                        .toList(),
                launch.outputs().stream().map(Launch.Output::register).toList());
    }

    @Override
    public void dispatch(Device device, int groupsX, int groupsY, int groupsZ) {
        int[] groups = {groupsX, groupsY, groupsZ};
        for (long group = 0; group < (long) groupsX * groupsY * groupsZ; group++) {
            runWorkgroup(device, groups, new int[] {
                (int) (group % groupsX), (int) (group / groupsX % groupsY), (int) (group / groupsX / groupsY)
            });
        }
    }

    private void runWorkgroup(Device device, int[] groups, int[] group) {
        List<Integer> size = launch.workgroupSize();
        int invocations = size.get(0) * size.get(1) * size.get(2);
        Buffer shared = new Buffer(new byte[launch.sharedBytes()]);
        List<Sequencer> waves = new ArrayList<>();
        for (int start = 0; start < invocations; start += LANES) {
            int first = start;
            Wave wave = start(
                    device, shared, Math.min(LANES, invocations - first), LoadedStage::noVaryings, (signal, lane) -> {
                        Launch.BuiltInSignal input = (Launch.BuiltInSignal) signal;
                        int axis = input.component();
                        return switch (input.builtIn()) {
                            case LOCAL_INVOCATION_ID ->
                                (first + lane)
                                        / (axis > 0 ? size.get(0) : 1)
                                        / (axis > 1 ? size.get(1) : 1)
                                        % size.get(axis);
                            case WORKGROUP_ID -> group[axis];
                            case WORKGROUP_COUNT -> groups[axis];
                            case SUBGROUP_ID -> first / LANES;
                            default -> 0;
                        };
                    });
            waves.add(new Sequencer(program, wave));
        }
        while (!waves.isEmpty()) {
            waves.removeIf(wave -> !wave.run());
        }
    }

    @Override
    public void shadeVertices(Device device, List<Vertex> vertices) {
        Wave wave = start(device, NO_SHARED_MEMORY, vertices.size(), LoadedStage::noVaryings, (signal, lane) -> {
            Vertex vertex = vertices.get(lane);
            if (signal instanceof Launch.SlotSignal attribute) {
                return vertex.attributes().get(attribute.slot());
            }
            BuiltIn input = ((Launch.BuiltInSignal) signal).builtIn();
            return input == BuiltIn.VERTEX_INDEX
                    ? vertex.index()
                    : input == BuiltIn.INSTANCE_INDEX ? vertex.instance() : 0;
        });
        finish(wave);
        for (int lane = 0; lane < vertices.size(); lane++) {
            for (Launch.Output output : launch.outputs()) {
                if (output.signal() instanceof Launch.BuiltInSignal builtIn) {
                    vertices.get(lane)
                            .builtIns()
                            .set(Vertex.slotOf(builtIn.builtIn()) + builtIn.component(), take(wave, output, lane));
                } else {
                    vertices.get(lane)
                            .varyings()
                            .set(((Launch.SlotSignal) output.signal()).slot(), take(wave, output, lane));
                }
            }
        }
    }

    @Override
    public void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments) {
        FragmentInputs inputs = new FragmentInputs(primitive, fragments);
        Wave wave = start(
                device,
                NO_SHARED_MEMORY,
                fragments.size(),
                inputs::varying,
                (signal, lane) -> signal instanceof Launch.Prefetch prefetch
                        ? prefetched(device, inputs, prefetch, lane)
                        : inputs.initial(signal, lane));
        for (int lane = 0; lane < fragments.size(); lane++) {
            wave.helpers |= fragments.get(lane).isLive() ? 0 : 1L << lane;
        }
        finish(wave);
        for (int lane = 0; lane < fragments.size(); lane++) {
            if ((wave.helpers >> lane & 1) != 0) {
                fragments.get(lane).discard();
                continue;
            }
            for (Launch.Output output : launch.outputs()) {
                deliver(output.signal(), take(wave, output, lane), fragments.get(lane));
            }
        }
    }

    private int prefetched(Device device, FragmentInputs inputs, Launch.Prefetch prefetch, int lane) {
        Image image = device.images().get(Wave.binding(launch, prefetch.set(), prefetch.texture(), program.get(0)));
        Sampler sampler =
                device.samplers().get(Wave.binding(launch, prefetch.set(), prefetch.sampler(), program.get(0)));
        IntFunction<Coordinates> at = pixel -> new Coordinates(
                inputs.atCentre(prefetch.slot(), pixel), inputs.atCentre(prefetch.slot() + 1, pixel), 0, 0);
        int quad = lane & ~3;
        return new Lookup(image, sampler, at.apply(lane))
                .sample(image.levelOfDetail(at.apply(quad), at.apply(quad + 1), at.apply(quad + 2)))
                .bits(prefetch.channel());
    }

    private static void deliver(Launch.Signal signal, int bits, Fragment fragment) {
        if (signal instanceof Launch.SlotSignal colour) {
            fragment.colors().set(colour.slot(), bits);
        } else if (signal.equals(new Launch.BuiltInSignal(BuiltIn.FRAG_DEPTH, 0))) {
            fragment.setDepth(Float.intBitsToFloat(bits));
        } else if (signal.equals(new Launch.BuiltInSignal(BuiltIn.SAMPLE_MASK, 0)) && (bits & 1) == 0) {
            fragment.discard();
        }
    }

    private Wave start(Device device, Buffer shared, int lanes, Wave.Varyings varyings, Signals signals) {
        Wave wave = new Wave(launch, device, shared, lanes, varyings);
        Decoded first = program.get(0);
        launch.immediates()
                .forEach((constant, bits) -> wave.registers.setConstant(constant, Integer.toUnsignedLong(bits), first));
        for (Launch.PushRange range : launch.pushConstants()) {
            for (int i = 0; i < range.words(); i++) {
                wave.registers.setConstant(
                        range.constant() + i,
                        device.pushConstants().load(range.offset() + (long) Integer.BYTES * i, Integer.BYTES),
                        first);
            }
        }
        for (Launch.Input input : launch.inputs()) {
            if (input.constant()) {
                wave.registers.setConstant(
                        input.number(), Integer.toUnsignedLong(signals.of(input.signal(), 0)), first);
            } else {
                Wave.forEach(
                        wave.running,
                        lane -> wave.registers.set(
                                input.number(), false, lane, signals.of(input.signal(), lane), first));
            }
        }
        return wave;
    }

    private void finish(Wave wave) {
        if (new Sequencer(program, wave).run()) {
            throw new SimulationException(
                    SimulationException.Reason.CODE, "only a compute shader can wait at a barrier");
        }
    }

    /** A source may leave an output undefined, so that is no fault. */
    private int take(Wave wave, Launch.Output output, int lane) {
        return (int) wave.registers.read(output.register(), false, lane, program.get(program.size() - 1));
    }

    private static int noVaryings(Launch.Signal signal, int lane, @Nullable Barycentrics weights) {
        throw new SimulationException(SimulationException.Reason.CODE, "only a fragment shader has varyings");
    }
}
