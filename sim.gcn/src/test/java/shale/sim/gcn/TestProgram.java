package shale.sim.gcn;

import static shale.isa.gcn.Operands.sgpr;
import static shale.isa.gcn.Operands.vgpr;

import java.util.List;
import java.util.stream.Stream;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Encoder;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.Executable;

/** Builds a small program by hand. s0 points to set 0, with a buffer at binding 0 and a texture at binding 1. */
final class TestProgram {
    static final int TEXTURE_OFFSET = 64;
    private static final int DESCRIPTOR = sgpr(12);
    private static final int REGISTERS = 16;

    private final Chip chip;
    private final Encoder encoder;

    TestProgram(Chip chip) {
        this.chip = chip;
        encoder = new Encoder(chip);
    }

    static Instruction of(Opcode opcode, int destination, int... sources) {
        return new Instruction(opcode).operands(destination, sources);
    }

    TestProgram add(Instruction instruction) {
        encoder.add(instruction);
        return this;
    }

    TestProgram add(Opcode opcode, int destination, int... sources) {
        return add(of(opcode, destination, sources));
    }

    TestProgram control(Opcode opcode, int immediate) {
        return add(new Instruction(opcode).set(Field.IMMEDIATE, immediate & 0xffff));
    }

    TestProgram move(int register, int bits) {
        return add(of(Operands.isVector(register) ? Opcode.V_MOV_B32 : Opcode.S_MOV_B32, register)
                .constant(Field.SRC0, bits));
    }

    /** Loads the buffer's descriptor, and puts eight times the lane's number in v15. */
    TestProgram openBuffer() {
        return move(sgpr(1), Launch.pointerHigh(chip))
                .add(Opcode.S_LOAD_DWORDX4, DESCRIPTOR, sgpr(0))
                .add(Opcode.V_LSHLREV_B32, vgpr(15), Operands.ZERO + 3, vgpr(0))
                .control(Opcode.S_WAITCNT, 0);
    }

    TestProgram load(int register) {
        return access(of(Opcode.BUFFER_LOAD_DWORD, register, vgpr(15), Operands.NONE, DESCRIPTOR, Operands.ZERO));
    }

    TestProgram store(Opcode opcode, int register) {
        return access(of(opcode, Operands.NONE, vgpr(15), register, DESCRIPTOR, Operands.ZERO));
    }

    private TestProgram access(Instruction instruction) {
        return add(instruction.set(Field.OFFSET_ENABLED, true));
    }

    Executable load(StageSettings stage, Argument.Kind... arguments) {
        byte[] code = control(Opcode.S_ENDPGM, 0).encoder.toBytes();
        List<DescriptorRange> descriptors = List.of(
                new DescriptorRange(0, 0, DescriptorRange.Kind.BUFFER, 1, 0),
                new DescriptorRange(0, 1, DescriptorRange.Kind.IMAGE_AND_SAMPLER, 1, TEXTURE_OFFSET));
        Launch.Resources resources = new Launch.Resources(REGISTERS, REGISTERS, 1024, 0);
        return GcnSimulator.load(
                code,
                new Launch(
                        chip,
                        code.length,
                        resources,
                        FloatMode.DEFAULT,
                        Stream.of(arguments).map(Argument::of).toList(),
                        descriptors,
                        stage));
    }

    /** Runs one workgroup, and returns the buffer, which has eight bytes for each invocation. */
    Buffer run(int invocations) {
        Device device = new Device(100_000);
        Buffer buffer = device.bindBuffer(new Binding(0, 0, 0), new byte[Long.BYTES * invocations]);
        load(new StageSettings.Compute(invocations, 1, 1, 1), Argument.Kind.DESCRIPTOR_SET)
                .dispatch(device, 1, 1, 1);
        return buffer;
    }
}
