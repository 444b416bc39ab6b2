package shale.sim.ir3;

import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Ir3Code;
import shale.sim.core.Executable;
import shale.sim.core.SimulationException;
import shale.sim.core.Simulator;

/** The simulator of {@code a660} and {@code a630}. */
@Component
public final class Ir3Simulator implements Simulator {
    @Override
    public boolean runs(String target) {
        return Stream.of(Chip.values()).anyMatch(chip -> chip.target().equals(target));
    }

    @Override
    public Executable load(String target, Shader shader, MachineCode code) {
        if (!(code instanceof Ir3Code ir3)) {
            throw new SimulationException(
                    SimulationException.Reason.CODE, "the code for " + target + " does not say how to launch it");
        }
        return new LoadedStage(code.bytes(), ir3.launch());
    }
}
