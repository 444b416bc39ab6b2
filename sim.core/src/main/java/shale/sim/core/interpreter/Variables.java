package shale.sim.core.interpreter;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Variable;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;
import shale.sim.core.SimulationException.Reason;

/** The memory of one space that has no layout of its own. Each part is made on first use. */
final class Variables {
    private static final int MAXIMUM_BYTES = 1 << 24;

    private final Map<Variable, Buffer> buffers = new HashMap<>();
    private final byte undefined;
    private @Nullable Buffer lowered;

    Variables(Device device) {
        undefined = (byte) device.undefinedBits();
    }

    /** Returns a variable's memory, in {@link Layout#CELLS}. It starts as the initializer, if it has one. */
    Buffer of(Variable variable) {
        return buffers.computeIfAbsent(variable, this::create);
    }

    /** Returns the memory that lowered accesses reach by offsets. */
    Buffer lowered(int size) {
        if (lowered == null) {
            lowered = allocate(size);
        }
        return lowered;
    }

    private Buffer create(Variable variable) {
        Buffer buffer = allocate(Layout.CELLS.size(variable.type()));
        long[] scalars = variable.initializer();
        for (int index = 0; scalars != null && index < scalars.length; index++) {
            buffer.store((long) index * Long.BYTES, Long.BYTES, scalars[index]);
        }
        return buffer;
    }

    private Buffer allocate(long size) {
        if (size < 0 || size > MAXIMUM_BYTES) {
            throw new SimulationException(Reason.INPUT, "a local or shared variable is too large to interpret");
        }
        byte[] bytes = new byte[(int) size];
        Arrays.fill(bytes, undefined);
        return new Buffer(bytes);
    }
}
