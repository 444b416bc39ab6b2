package acme.backend;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Backend;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;

/** Describes the target by its facts, from which the coordinator picks the lowerings, and compiles what they leave. */
@Component
public final class AcmeBackend implements Backend {
    static final String NAME = "acme1";

    /** Every built-in operation on scalars is an instruction, so only those on whole vectors are lowered. */
    private static final Target TARGET = new Target(
            NAME,
            1,
            Set.of(IrProperties.SPECIALIZED, IrProperties.SCALAR, IrProperties.OFFSETS, IrProperties.NATIVE_OPERATIONS),
            (opcode, operandSize, resultSize) -> opcode instanceof Op && (opcode.isPerComponent() || opcode == Op.VEC),
            Set.of(),
            Map.of(Target.BOOLEAN_BITS, 32, Target.ACCESS_BYTES, 16));

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public List<MachineCode> compile(List<Shader> stages, PassContext context) {
        return stages.stream().<MachineCode>map(Selector::select).toList();
    }
}
