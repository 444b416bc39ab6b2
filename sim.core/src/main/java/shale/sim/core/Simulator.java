package shale.sim.core;

import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;

/** A service that runs the code of one or more targets. It is stateless and thread-safe. */
@ConsumerType
public interface Simulator {
    /** Returns whether this simulator runs the code of the target with this name. */
    boolean runs(String target);

    /**
     * Prepares one compiled stage.
     *
     * @param shader the IR that the backend was given, which describes the stage's interface
     * @throws SimulationException if the code cannot be decoded
     */
    Executable load(String target, Shader shader, MachineCode code);
}
