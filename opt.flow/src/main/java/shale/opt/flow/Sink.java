package shale.opt.flow;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Loop;
import shale.ir.api.Shader;
import shale.ir.api.Use;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Moves a computation into the one arm that uses it, so that the other arm neither runs it nor holds its result.
 *
 * <pre>
 * x = fpow a, b; if c { f(x) }
 * if c { x = fpow a, b; f(x) }
 * </pre>
 */
@Component
public final class Sink implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.sink", "Moves computations into the arm that uses them.")
                .after(IrProperties.OFFSETS, "opt.flatten", "opt.hoist", "opt.vectorize")
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        visit(shader.body());
    }

    private static void visit(Block block) {
        boolean beforeIf = false;
        for (Instruction instruction = block.terminator(), previous; instruction != null; instruction = previous) {
            previous = instruction.previous();
            beforeIf |= instruction instanceof If;
            Block arm = beforeIf && instruction.effect() == Effect.NONE ? onlyArmUsing(instruction) : null;
            if (arm != null) {
                instruction.insertBefore(arm.first());
            }
        }
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                construct.blocks().forEach(Sink::visit);
            }
        }
    }

    private static @Nullable Block onlyArmUsing(Instruction value) {
        Block only = null;
        for (Use use = value.firstUse(); use != null; use = use.next()) {
            Block arm = use.user().block();
            while (arm != value.block() && Objects.requireNonNull(arm.owner()).block() != value.block()) {
                arm = arm.owner().block();
            }
            if (arm == value.block()
                    || arm.owner() instanceof Loop
                    || (only != null && arm != only)
                    || readsOtherLanes(use.user())) {
                return null;
            }
            only = arm;
        }
        return only;
    }

    /** Shaders sample inside branches and count on the lanes that did not enter to have computed the coordinates. */
    private static boolean readsOtherLanes(Instruction user) {
        return user.effect() == Effect.QUAD || user.effect() == Effect.SUBGROUP;
    }
}
