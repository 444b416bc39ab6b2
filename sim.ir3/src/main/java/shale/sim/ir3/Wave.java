package shale.sim.ir3;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Launch;
import shale.sim.core.Barycentrics;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;

/** The lanes that run together, with all that their instructions can reach. */
final class Wave {
    final Launch launch;
    final Device device;
    final RegisterFile registers;
    final Buffer shared;
    final Buffer[] privateMemory;

    /** What each varying position reads, given a lane's weights; null for a flat read. */
    final Varyings varyings;

    /** The lanes that have not ended. */
    long running;

    /** The lanes that only serve derivatives, and write no memory. */
    long helpers;

    /** The lanes at the current instruction. */
    long active;

    /** Interpolates a fragment shader's inputs. */
    @FunctionalInterface
    interface Varyings {
        int read(Launch.Signal signal, int lane, @Nullable Barycentrics weights);
    }

    Wave(Launch launch, Device device, Buffer shared, int lanes, Varyings varyings) {
        this.launch = launch;
        this.device = device;
        this.shared = shared;
        this.varyings = varyings;
        registers = new RegisterFile(launch.registerVectors(), Chip.constantVectors(launch.stage()));
        privateMemory = new Buffer[launch.privateBytes() == 0 ? 0 : lanes];
        Arrays.setAll(privateMemory, lane -> new Buffer(new byte[launch.privateBytes()]));
        running = Bits.mask(lanes);
    }

    static void forEach(long lanes, IntConsumer action) {
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            action.accept(Long.numberOfTrailingZeros(rest));
        }
    }

    /** The descriptor at an index of a set. */
    Binding binding(int set, int index, Decoded user) {
        return binding(launch, set, index, user);
    }

    static Binding binding(Launch launch, int set, int index, Decoded user) {
        for (Launch.DescriptorRange range : launch.descriptors()) {
            int element = (index - range.firstIndex()) / range.stride();
            if (range.set() == set && index >= range.firstIndex() && (range.count() == 0 || element < range.count())) {
                return new Binding(set, range.binding(), element);
            }
        }
        throw new SimulationException(
                SimulationException.Reason.INPUT,
                "instruction " + user.index() + " names descriptor " + index + " of set " + set
                        + ", which the layout lacks");
    }

    /** An index from a register. Unless it is marked non-uniform, the hardware takes the first active lane's for all. */
    int index(int register, int lane, boolean nonUniform, Decoded user) {
        return registers.use(register, false, nonUniform ? lane : Long.numberOfTrailingZeros(active), user);
    }
}
