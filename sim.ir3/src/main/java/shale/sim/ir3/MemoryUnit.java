package shale.sim.ir3;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Field;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.Registers;
import shale.isa.ir3.abi.Chip;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;

/** Executes category 6. */
final class MemoryUnit {
    private static final int VECTOR_BYTES = 16;

    private final Wave wave;
    private final RegisterFile registers;

    private record Place(Buffer buffer, long offset) {}

    MemoryUnit(Wave wave) {
        this.wave = wave;
        registers = wave.registers;
    }

    void execute(Decoded instruction) {
        boolean halfStorage = instruction.format() == Format.DESCRIPTOR_ACCESS
                && !instruction.has(Memory.TYPED)
                && instruction.type(Memory.TYPE).isHalf();
        Chip chip = wave.launch.chip();
        if ((halfStorage && !chip.hasHalfStorage()) || (instruction.op() == Ir3Op.GETFIBERID && !chip.hasFiberId())) {
            throw instruction.fault("is not available on " + chip.target());
        }
        // The first lane goes last, since its result may overwrite the index of a descriptor that all lanes use.
        boolean loads = instruction.op() == Ir3Op.LDC
                || instruction.op() == Ir3Op.LDIB_B
                || instruction.op() == Ir3Op.RESINFO_B;
        long last = loads ? Long.lowestOneBit(wave.active) : 0;
        Wave.forEach(wave.active & ~last, lane -> execute(instruction, lane));
        Wave.forEach(last, lane -> execute(instruction, lane));
    }

    private void execute(Decoded instruction, int lane) {
        int destination = instruction.get(Common.DESTINATION);
        int count = instruction.get(Memory.COUNT);
        switch (instruction.format()) {
            case LOAD, LOAD_GLOBAL, LOAD_GLOBAL_INDEXED ->
                load(
                        instruction,
                        lane,
                        addressed(instruction, lane, Memory.LOAD_ADDRESS, Memory.LOAD_OFFSET, Memory.LOAD_INDEX),
                        count);
            case STORE, STORE_GLOBAL, STORE_GLOBAL_INDEXED ->
                store(
                        instruction,
                        lane,
                        addressed(instruction, lane, Memory.STORE_ADDRESS, Memory.STORE_OFFSET, Common.DESTINATION),
                        instruction.get(Memory.STORE_DATA),
                        count);
            case LOCAL_ATOMIC, GLOBAL_ATOMIC -> {
                int data = instruction.get(Memory.OPERAND);
                update(
                        instruction,
                        lane,
                        at(instruction, lane, instruction.get(Memory.LOAD_ADDRESS), 0),
                        atomic(instruction, lane, data));
            }
            case LOAD_FLAT -> {
                for (int i = 0; i < count; i++) {
                    registers.set(
                            destination + i,
                            false,
                            lane,
                            wave.varyings.read(
                                    wave.launch.varyings().get(instruction.get(Memory.LOAD_OFFSET) + i), lane, null),
                            instruction);
                }
            }
            case STORE_CONSTANT -> {
                int first = instruction.get(Memory.CONSTANT)
                        + (instruction.has(Memory.CONSTANT_FROM_A1) ? a1(instruction, lane) : 0);
                for (int i = 0; i < count; i++) {
                    registers.setConstant(
                            first + i,
                            registers.read(
                                    instruction.get(Memory.STORE_DATA) + i,
                                    instruction.type(Memory.TYPE).isHalf(),
                                    lane,
                                    instruction),
                            instruction);
                }
            }
            case LOAD_UNIFORM, UPLOAD_UNIFORM -> loadUniform(instruction, lane);
            case IDENTIFIER ->
                registers.set(destination, false, lane, instruction.op() == Ir3Op.GETFIBERID ? lane : 0, instruction);
            case DESCRIPTOR_QUERY -> query(instruction, lane);
            default -> {
                if (instruction.has(Memory.TYPED)) {
                    accessImage(instruction, lane);
                } else {
                    accessBuffer(instruction, lane);
                }
            }
        }
    }

    private int a1(Decoded instruction, int lane) {
        return registers.use(Registers.A1, true, lane, instruction);
    }

    private int use(Decoded instruction, int register, int lane) {
        return registers.use(register, false, lane, instruction);
    }

    private boolean mayWrite(int lane) {
        return (wave.helpers >> lane & 1) == 0;
    }

    private Place addressed(Decoded instruction, int lane, Field address, Field offset, Field index) {
        boolean indexed = instruction.op() == Ir3Op.LDG_A || instruction.op() == Ir3Op.STG_A;
        long distance = indexed
                ? Integer.toUnsignedLong(use(instruction, instruction.get(index), lane)) << 2
                : offset.getSigned(instruction.word());
        return at(instruction, lane, instruction.get(address), distance);
    }

    private Place at(Decoded instruction, int lane, int register, long distance) {
        int low = use(instruction, register, lane);
        if (instruction.op() == Ir3Op.LDP || instruction.op() == Ir3Op.STP) {
            if (wave.privateMemory.length == 0) {
                throw instruction.fault("uses private memory, and none is declared");
            }
            return new Place(wave.privateMemory[lane], low + distance);
        }
        if (instruction.format() == Format.LOAD
                || instruction.format() == Format.STORE
                || instruction.format() == Format.LOCAL_ATOMIC) {
            return new Place(wave.shared, low + distance);
        }
        long address = ((long) use(instruction, register + 1, lane) << 32 | Integer.toUnsignedLong(low)) + distance;
        Buffer buffer = wave.device.memory().bufferAt(address, 1);
        return new Place(buffer, address - buffer.address());
    }

    private void load(Decoded instruction, int lane, Place place, int count) {
        DataType type = instruction.type(Memory.TYPE);
        int bytes = type.bitSize() / Byte.SIZE;
        for (int i = 0; i < count; i++) {
            registers.write(
                    instruction.get(Common.DESTINATION) + i,
                    type.isHalf(),
                    lane,
                    place.buffer.load(place.offset + (long) i * bytes, bytes),
                    instruction);
        }
    }

    /** Private memory takes spills, so it is written by helpers too, and may be given an undefined value. */
    private void store(Decoded instruction, int lane, Place place, int data, int count) {
        DataType type = instruction.type(Memory.TYPE);
        int bytes = type.bitSize() / Byte.SIZE;
        boolean own = instruction.op() == Ir3Op.STP;
        for (int i = 0; i < count && (own || mayWrite(lane)); i++) {
            long bits = own
                    ? registers.read(data + i, type.isHalf(), lane, instruction)
                    : registers.use(data + i, type.isHalf(), lane, instruction);
            place.buffer.store(place.offset + (long) i * bytes, bytes, bits);
        }
    }

    private void update(Decoded instruction, int lane, Place place, IntUnaryOperator operation) {
        int old = (int) place.buffer.load(place.offset, Integer.BYTES);
        place.buffer.store(place.offset, Integer.BYTES, operation.applyAsInt(old));
        registers.set(instruction.get(Common.DESTINATION), false, lane, old, instruction);
    }

    /** What a compare-and-exchange expects is in the register after its data. */
    private IntUnaryOperator atomic(Decoded instruction, int lane, int dataRegister) {
        if (!mayWrite(lane)) {
            return old -> old;
        }
        int data = use(instruction, dataRegister, lane);
        boolean signed = instruction.type(Memory.TYPE).isSigned();
        IntPredicate exceedsData = old -> signed ? old > data : Integer.compareUnsigned(old, data) > 0;
        String name = instruction.op().name();
        return switch (name.substring(name.lastIndexOf('_') + 1)) {
            case "ADD" -> old -> old + data;
            case "AND" -> old -> old & data;
            case "OR" -> old -> old | data;
            case "XOR" -> old -> old ^ data;
            case "MIN" -> old -> exceedsData.test(old) ? data : old;
            case "MAX" -> old -> exceedsData.test(old) ? old : data;
            case "XCHG" -> old -> data;
            default -> old -> old == use(instruction, dataRegister + 1, lane) ? data : old;
        };
    }

    /** The data follows the register for the result. */
    private IntUnaryOperator atomicByDescriptor(Decoded instruction, int lane) {
        return atomic(instruction, lane, instruction.get(Common.DESTINATION) + 1);
    }

    private Binding binding(Decoded instruction, int lane) {
        if (!instruction.has(Memory.BINDLESS)) {
            throw instruction.fault("is not bindless");
        }
        int mode = instruction.get(Memory.MODE);
        int descriptor = instruction.get(Memory.DESCRIPTOR);
        int index = mode == Memory.Mode.IMM.ordinal()
                ? descriptor
                : wave.index(descriptor, lane, mode == Memory.Mode.NONUNIFORM.ordinal(), instruction);
        return wave.binding(instruction.get(Memory.BASE), index, instruction);
    }

    private void loadUniform(Decoded instruction, int lane) {
        boolean own = !instruction.has(Memory.BINDLESS) && instruction.get(Memory.DESCRIPTOR) == 0;
        Buffer buffer = own
                ? new Buffer(wave.launch.constantData())
                : wave.device.buffers().get(binding(instruction, lane));
        int operand = instruction.get(Memory.OPERAND);
        long offset = VECTOR_BYTES
                * Integer.toUnsignedLong(
                        instruction.has(Memory.IMMEDIATE_OPERAND) ? operand : use(instruction, operand, lane));
        if (instruction.op() == Ir3Op.LDC) {
            load(
                    instruction,
                    lane,
                    new Place(buffer, offset + (long) Integer.BYTES * instruction.get(Memory.DIMENSIONS)),
                    instruction.get(Memory.COMPONENTS) + 1);
            return;
        }
        for (int i = 0; i < 4 * (instruction.get(Memory.UPLOAD_SIZE) + 1); i++) {
            registers.setConstant(
                    a1(instruction, lane) + i,
                    buffer.load(offset + (long) Integer.BYTES * i, Integer.BYTES),
                    instruction);
        }
    }

    /** The offset counts elements of the instruction's type. */
    private void accessBuffer(Decoded instruction, int lane) {
        long element = Integer.toUnsignedLong(use(instruction, instruction.get(Memory.OPERAND), lane));
        Place place = new Place(
                wave.device.buffers().get(binding(instruction, lane)),
                element * instruction.type(Memory.TYPE).bitSize() / Byte.SIZE);
        int count = instruction.get(Memory.COMPONENTS) + 1;
        switch (instruction.op()) {
            case LDIB_B -> load(instruction, lane, place, count);
            case STIB_B -> store(instruction, lane, place, instruction.get(Common.DESTINATION), count);
            default -> update(instruction, lane, place, atomicByDescriptor(instruction, lane));
        }
    }

    private void accessImage(Decoded instruction, int lane) {
        Image image = wave.device.images().get(binding(instruction, lane));
        int[] at = new int[3];
        for (int i = 0; i <= Math.min(2, instruction.get(Memory.DIMENSIONS)); i++) {
            // The coordinate after a one-dimensional image's first is its layer.
            at[i == 1 && image.shape().axes() == 1 ? 2 : i] =
                    use(instruction, instruction.get(Memory.OPERAND) + i, lane);
        }
        DataType type = instruction.type(Memory.TYPE);
        int data = instruction.get(Common.DESTINATION);
        int count = instruction.get(Memory.COMPONENTS) + 1;
        if (instruction.op() == Ir3Op.LDIB_B) {
            TextureUnit.deliver(
                    registers, instruction, lane, image.read(at[0], at[1], at[2], 0, 0), type, (1 << count) - 1);
        } else if (instruction.op() != Ir3Op.STIB_B) {
            registers.set(
                    data,
                    false,
                    lane,
                    image.update(at[0], at[1], at[2], 0, atomicByDescriptor(instruction, lane)),
                    instruction);
        } else if (mayWrite(lane)) {
            int[] channels = new int[4];
            for (int i = 0; i < count; i++) {
                channels[i] = TextureUnit.widened(registers.use(data + i, type.isHalf(), lane, instruction), type);
            }
            image.write(at[0], at[1], at[2], 0, 0, new Texel(channels[0], channels[1], channels[2], channels[3]));
        }
    }

    private void query(Decoded instruction, int lane) {
        Binding binding = binding(instruction, lane);
        Buffer buffer = wave.device.buffers().all().get(binding);
        Texel size;
        if (buffer != null && !instruction.has(Memory.TYPED)) {
            size = new Texel(
                    buffer.size() / (wave.launch.chip().hasHalfStorage() ? Short.BYTES : Integer.BYTES), 1, 1, 0);
        } else {
            Image image = wave.device.images().get(binding);
            size = new Texel(
                    image.width(0), image.shape().axes() == 1 ? image.slices(0) : image.height(0), image.slices(0), 0);
        }
        TextureUnit.deliver(registers, instruction, lane, size, DataType.U32, 7);
    }
}
