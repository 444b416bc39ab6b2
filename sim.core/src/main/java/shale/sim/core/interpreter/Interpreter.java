package shale.sim.core.interpreter;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;
import shale.sim.core.Executable;
import shale.sim.core.NoCode;
import shale.sim.core.Simulator;

/** The target whose code is the IR itself. It asks for no lowering, so that at {@code -O0} almost no pass runs. */
@Component(service = {Backend.class, Simulator.class})
public final class Interpreter implements Backend, Simulator {
    private static final Target TARGET = new Target(
            NoCode.TARGET,
            Executable.LANES,
            Set.of(IrProperties.SPECIALIZED),
            (opcode, operandSize, resultSize) -> true,
            Set.of(),
            Map.of());

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        return stages.stream().<MachineCode>map(NoCode::new).toList();
    }

    @Override
    public boolean runs(String target) {
        return TARGET.name().equals(target);
    }

    @Override
    public Executable load(String target, Shader shader, MachineCode code) {
        return new InterpretedStage(shader);
    }
}
