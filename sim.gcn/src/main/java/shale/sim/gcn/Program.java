package shale.sim.gcn;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Launch;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.gcn.alu.FlowSteps;
import shale.sim.gcn.alu.VectorUnit;
import shale.sim.gcn.check.Code;
import shale.sim.gcn.memory.AddressSpace;
import shale.sim.gcn.memory.BufferView;
import shale.sim.gcn.memory.DescriptorSets;
import shale.sim.gcn.memory.MemoryUnit;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** A checked program with its memory and waves. It starts and runs one wave at a time, for any stage. */
final class Program {
    /** A wave gives way after this many instructions, so that one that polls memory cannot starve the others. */
    private static final int TIME_SLICE = 4096;

    private final Launch launch;
    private final Code code;
    private final @Nullable Step[] steps;
    private final AddressSpace space;
    private final DescriptorSets sets;
    private final VectorUnit vectorUnit;
    private final MemoryUnit memoryUnit;
    private final Buffer shared;
    private final List<Wave> waves = new ArrayList<>();
    private StagePort port = new StagePort() {};

    Program(byte[] bytes, Launch launch) {
        LaunchCheck.check(launch);
        this.launch = launch;
        code = Code.checked(bytes, launch.instructionBytes(), launch.chip());
        code.checkRegisters(launch.resources().sgprs(), launch.resources().vgprs());
        steps = new Step[code.size()];
        space = new AddressSpace(launch.chip());
        sets = new DescriptorSets(launch, space);
        shared = new Buffer(new byte[launch.resources().ldsBytes()]);
        vectorUnit = new VectorUnit(launch.chip());
        memoryUnit = new MemoryUnit(launch.chip(), space, sets, shared);
        for (int wave = 0; wave * Lanes.COUNT < LaunchCheck.invocations(launch); wave++) {
            waves.add(new Wave(launch.resources().vgprs()));
        }
        space.map(AddressSpace.CODE, bytes);
        space.map(AddressSpace.SCRATCH, new byte[scratchOffset(waves.size())]);
        space.map(AddressSpace.SAMPLE_POSITIONS, new int[] {Float.floatToRawIntBits(0.5f), Float.floatToRawIntBits(0.5f)
        });
    }

    Launch launch() {
        return launch;
    }

    AddressSpace space() {
        return space;
    }

    /** The waves of one workgroup; a graphics stage has one. */
    List<Wave> waves() {
        return waves;
    }

    /** Gets ready to run waves on a device. */
    void attach(Device device, StagePort stagePort) {
        port = stagePort;
        sets.update(device);
    }

    /** Starts a wave with its arguments in place. The stage then fills the VGPRs. */
    Wave start(int index, long lanes, Device device) {
        Wave wave = waves.get(index);
        wave.start(lanes, launch.floatMode());
        int register = 0;
        for (Argument argument : launch.arguments()) {
            wave.scalars().set(register, argument.registers(), value(argument, index, device), 0);
            register += argument.registers();
        }
        return wave;
    }

    private long value(Argument argument, int wave, Device device) {
        return switch (argument.kind()) {
            case SCRATCH_BASE -> {
                int[] words = new BufferView(space.address(AddressSpace.SCRATCH), 0, true, 0, 0).words();
                yield Integer.toUnsignedLong(words[0]) | (long) words[1] << Integer.SIZE;
            }
            case POINTER_HIGH -> Launch.pointerHigh(launch.chip());
            case SCRATCH_OFFSET -> scratchOffset(wave);
            case DESCRIPTOR_SET -> DescriptorSets.pointer(argument.index());
            case DESCRIPTOR_SET_TABLE -> AddressSpace.SET_TABLE;
            case PUSH_CONSTANTS -> AddressSpace.PUSH_CONSTANTS;
            case PUSH_CONSTANT_WORD ->
                device.pushConstants().load((long) argument.index() * Integer.BYTES, Integer.BYTES);
            case VERTEX_BUFFERS -> AddressSpace.VERTEX_TABLE;
            case SAMPLE_POSITIONS -> AddressSpace.SAMPLE_POSITIONS;
            case SAMPLE_COUNT -> 1;
            case BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX, VIEW_INDEX -> 0;
            case WORKGROUP_WAVES -> waves.size() | wave << 6;
            case WORKGROUP_COUNT, WORKGROUP_ID, PRIMITIVE_MASK -> port.argument(argument);
        };
    }

    private int scratchOffset(int wave) {
        return wave * Lanes.COUNT * (launch.resources().scratchBytes() + 3 & -Integer.BYTES);
    }

    /** Runs the started waves to their ends. A barrier opens when each of them has reached one or ended. */
    void run(Device device) {
        for (boolean unfinished = true; unfinished; ) {
            boolean running = false;
            for (Wave wave : waves) {
                device.spend(runSlice(wave));
                running |= wave.state() == Wave.State.RUNNING;
            }
            unfinished = running || openBarrier();
        }
    }

    private boolean openBarrier() {
        boolean opened = false;
        for (Wave wave : waves) {
            if (wave.state() == Wave.State.AT_BARRIER) {
                wave.setState(Wave.State.RUNNING);
                opened = true;
            }
        }
        return opened;
    }

    private int runSlice(Wave wave) {
        int count = 0;
        int index = 0;
        try {
            for (; count < TIME_SLICE && wave.state() == Wave.State.RUNNING; count++) {
                index = wave.advance();
                step(index).run(wave);
            }
        } catch (Fault fault) {
            throw code.fault(index, String.valueOf(fault.getMessage()));
        }
        return count;
    }

    private Step step(int index) {
        Step step = steps[index];
        if (step == null) {
            step = prepare(index);
            steps[index] = step;
        }
        return step;
    }

    private Step prepare(int index) {
        Instruction instruction = code.get(index);
        Format format = instruction.format();
        if (format == Format.VINTRP) {
            return wave -> port.interpolate(instruction, wave);
        }
        if (format == Format.EXPORT) {
            return wave -> port.export(instruction, wave);
        }
        if (format.isScalarAlu()) {
            return FlowSteps.of(code, index, space.address(AddressSpace.CODE));
        }
        return format.isVectorAlu() ? vectorUnit.step(instruction) : memoryUnit.step(instruction);
    }
}
