package shale.launcher.piglit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Variable;
import shale.launcher.run.LoadedProgram;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** The storage buffers that a test creates, by their OpenGL binding index. */
final class StorageBuffers {
    private final List<Variable> blocks;
    private final Device device;
    private final Map<Integer, Buffer> buffers = new HashMap<>();
    private final Buffer missing;

    StorageBuffers(List<Variable> blocks, Device device) {
        this.blocks = blocks;
        this.device = device;
        missing = device.memory().allocate(new byte[0]);
    }

    void create(int index, int size) {
        buffers.put(index, device.memory().allocate(new byte[size]));
    }

    void write(int index, int offset, ValueType type, long[] values) {
        Buffer buffer = range(index, offset, values.length * type.bytes());
        for (int i = 0; i < values.length; i++) {
            buffer.store(offset + (long) i * type.bytes(), type.bytes(), values[i]);
        }
    }

    /** Fails the test unless each value in the buffer stands in the relation to the expected one. */
    void probe(int index, int offset, ValueType type, String relation, long[] expected) {
        Buffer buffer = range(index, offset, expected.length * type.bytes());
        for (int i = 0; i < expected.length; i++) {
            int position = offset + i * type.bytes();
            long found = buffer.load(position, type.bytes());
            if (!holds(relation, type.compare(found, expected[i]))) {
                throw TestStop.fail("wrong value at offset " + position + " of buffer " + index + ": "
                        + type.format(found) + " is not " + relation + " " + type.format(expected[i]));
            }
        }
    }

    private static boolean holds(String relation, int sign) {
        return switch (relation) {
            case "==" -> sign == 0;
            case "!=" -> sign != 0;
            case "<" -> sign < 0;
            case "<=" -> sign <= 0;
            case ">" -> sign > 0;
            case ">=" -> sign >= 0;
            default -> throw TestStop.fail("'" + relation + "' is not a comparison");
        };
    }

    private Buffer range(int index, int offset, int size) {
        Buffer buffer = buffers.getOrDefault(index, missing);
        if (size == 0 || !buffer.contains(offset, size)) {
            throw TestStop.fail("buffer " + index + " has no " + size + " bytes at offset " + offset);
        }
        return buffer;
    }

    /** Brings the device's descriptors up to date. */
    void bind() {
        for (Variable block : blocks) {
            for (int element = 0; element < LoadedProgram.descriptors(block); element++) {
                Buffer buffer = buffers.getOrDefault(TestState.initialUnit(block, element), missing);
                device.buffers().bind(Binding.of(block, element), buffer);
            }
        }
    }
}
