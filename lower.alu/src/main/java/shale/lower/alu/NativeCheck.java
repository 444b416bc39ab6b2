package shale.lower.alu;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;

/** Vouches to the backend that the lowerings have left only operations that it takes, or names one that they could not. */
@Component
public final class NativeCheck implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("lower.native", "Refuses operations that the target lacks and no lowering replaces.")
                .in(Phase.LATE)
                .mandatory()
                .provides(IrProperties.NATIVE_OPERATIONS)
                .build();
    }

    @Override
    public boolean appliesTo(Target target) {
        return target.needs(IrProperties.NATIVE_OPERATIONS);
    }

    @Override
    public void run(Shader shader, PassContext context) {
        Target target = context.target();
        shader.body().walk(instruction -> {
            if (instruction instanceof Operation operation && !target.isNative(operation)) {
                throw operation.error(describe(operation) + " is not supported on " + target.name());
            }
        });
    }

    private static String describe(Operation operation) {
        String name = "'" + operation.opcode().mnemonic() + "'";
        return operation.operandSize() == operation.bitSize()
                ? name + " at " + operation.bitSize() + " bits"
                : name + " from " + operation.operandSize() + " to " + operation.bitSize() + " bits";
    }
}
