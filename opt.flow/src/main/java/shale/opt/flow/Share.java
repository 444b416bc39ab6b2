package shale.opt.flow;

import java.util.Objects;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.ValueTable;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Computes once, before them, what several arms compute alike.
 *
 * <pre>
 * if c { x = fmul a, b; f(x) } else { y = fmul a, b; g(y) }
 * x = fmul a, b; if c { f(x) } else { g(x) }
 * </pre>
 */
@Component
public final class Share implements Pass {
    /** How far an instruction may be from the start of its arm and still be known to run, which keeps the time linear. */
    private static final int LOOK_BACK = 64;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.share", "Computes once what several arms compute alike.")
                .after(IrProperties.OFFSETS, "opt.known-conditions", "opt.unchanging")
                .before("opt.flatten")
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        ValueTable table = new ValueTable();
        for (Instruction outermost : shader.body()) {
            if (outermost instanceof Construct construct) {
                construct.blocks().forEach(block -> block.walk(instruction -> share(instruction, table)));
            }
        }
    }

    private static void share(Instruction instruction, ValueTable table) {
        Instruction earlier = instruction.effect().isNumberable() ? table.exchange(instruction, instruction) : null;
        if (earlier == null) {
            return;
        }
        if (!earlier.dominates(instruction)) {
            Construct holder = holderInScope(earlier, instruction);

            if (!Speculation.isSafe(instruction)
                    && !(runsFirstIn(holder, earlier) && runsFirstIn(holder, instruction))) {
                return;
            }
            earlier.insertBefore(holder);
        }
        instruction.replaceWith(earlier);
        table.exchange(earlier, earlier);
    }

    /** The construct around the earlier instruction before which a value is in scope for the later one too. */
    private static Construct holderInScope(Instruction earlier, Instruction later) {
        Construct holder = Objects.requireNonNull(earlier.block().owner());
        while (holder.block().enclosing(later) == null) {
            holder = Objects.requireNonNull(holder.block().owner());
        }
        return holder;
    }

    /** Whether every lane that enters one of a construct's blocks gets to an instruction, and could run it outside. */
    private static boolean runsFirstIn(Construct construct, Instruction instruction) {
        // The lanes of each arm may agree on a descriptor without all of them agreeing.
        if (instruction.block().owner() != construct || instruction.is(IntrinsicOp.RESOURCE)) {
            return false;
        }
        Instruction before = instruction.previous();
        for (int i = 0; i < LOOK_BACK && before != null && before.effect() != Effect.WRITES; i++) {
            before = before.previous();
        }
        return before == null;
    }
}
