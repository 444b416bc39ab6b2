package shale.opt.scalar;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.type.Access;

/**
 * Removes values that only keep each other alive around a loop, and loops whose work nothing needs.
 *
 * <pre>
 * loop (i = 0, sum = 0) { store i; continue i + 1, sum + i }
 * loop (i = 0) { store i; continue i + 1 }
 * </pre>
 */
@Component
public final class DeadCycles implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.dead-cycles", "Removes values that only feed each other, and useless loops.")
                .in(Phase.NORMALIZE, Phase.OPTIMIZE)
                .after(IrProperties.SCALAR, "opt.locals", "opt.unroll")
                .before(IrProperties.OFFSETS)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        if (shader.body().hasLoop()) {
            new Liveness(shader).sweep();
        }
    }

    /** What the shader's effects need, directly or not. */
    private static final class Liveness {
        private final Shader shader;
        private final boolean[] live;
        private final ArrayDeque<Value> pending = new ArrayDeque<>();

        Liveness(Shader shader) {
            this.shader = shader;
            live = new boolean[shader.valueCount()];
            shader.body().walk(instruction -> {
                if (instruction instanceof Intrinsic && !instruction.effect().isRemovable()) {
                    mark(instruction);
                } else if (mayWait(instruction)) {
                    mark(instruction.block().loop());
                }
            });
            for (Value value = pending.poll(); value != null; value = pending.poll()) {
                markNeeds(value);
            }
        }

        /** A loop that reads what others can write may be waiting for them, whether or not its results are used. */
        private static boolean mayWait(Instruction instruction) {
            return instruction instanceof Intrinsic intrinsic
                    && intrinsic.effect() == Effect.READS
                    && intrinsic.op().has(Attribute.ACCESS)
                    && (intrinsic.space() == Space.SHARED || (intrinsic.get(Attribute.ACCESS) & Access.COHERENT) != 0);
        }

        private void mark(@Nullable Value value) {
            if (value != null && !live[value.id()]) {
                live[value.id()] = true;
                pending.add(value);
            }
        }

        private void markNeeds(Value value) {
            if (value instanceof Phi phi) {
                mark(phi.owner());
                phi.sources().forEach(source -> mark(source.operand(phi.index())));
            } else if (value instanceof Loop loop) {
                mark(loop.block().owner());
                loop.exits().forEach(exit -> mark(exit.block().owner()));
            } else if (value instanceof Instruction instruction) {
                mark(instruction.block().owner());
                for (int i = 0; i < instruction.operandCount(); i++) {
                    mark(instruction.operand(i));
                }
            }
        }

        void sweep() {
            shader.body().walk(instruction -> {
                if (instruction instanceof Jump) {
                    return;
                }
                if (!live[instruction.id()]) {
                    instruction.remove();
                } else if (instruction instanceof Construct construct) {
                    construct.removeResults(phi -> !live[phi.id()]);
                    if (construct instanceof Loop loop) {
                        loop.removeParameters(phi -> !live[phi.id()]);
                    }
                }
            });
        }
    }
}
