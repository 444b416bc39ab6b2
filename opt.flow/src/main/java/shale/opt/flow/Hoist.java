package shale.opt.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Loop;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Moves what each trip of a loop computes alike to before the loop, as far as registers can be spared for it.
 *
 * <pre>
 * loop { x = frcp a; f(x, i) }
 * x = frcp a; loop { f(x, i) }
 * </pre>
 */
@Component
public final class Hoist implements Pass {
    private static final String LIMIT = "limit";

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.hoist", "Moves invariant computations out of loops.")
                .after(IrProperties.OFFSETS, "opt.flatten")
                .before("opt.vectorize")
                .option(Option.ofInteger(LIMIT, 12, "The most components that stay live throughout a loop for this."))
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        visit(shader.body(), context.integerOption(LIMIT));
    }

    private static void visit(Block block, int limit) {
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                construct.blocks().forEach(inner -> visit(inner, limit));
                if (construct instanceof Loop loop && loop.repeats()) {
                    hoist(loop, limit);
                }
            }
        }
    }

    private static void hoist(Loop loop, int limit) {
        Set<Value> invariant = new HashSet<>();
        List<Instruction> candidates = new ArrayList<>();
        for (Instruction instruction : loop.body()) {
            if (Speculation.isSafe(instruction) && hasInvariantOperands(instruction, loop, invariant)) {
                invariant.add(instruction);
                candidates.add(instruction);
            }
        }
        // From the last to the first, so that a value knows whether its users stay.
        Instruction anchor = loop;
        int room = limit;
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Instruction candidate = candidates.get(i);
            int uses = 0;
            int usesInside = 0;
            for (Use use = candidate.firstUse(); use != null; use = use.next()) {
                uses++;
                usesInside += loop.body().enclosing(use.user()) == null ? 0 : 1;
            }
            if (usesInside < uses || (room >= candidate.width() && isWorthHoisting(candidate))) {
                room -= usesInside == 0 ? 0 : candidate.width();
                candidate.insertBefore(anchor);
                anchor = candidate;
            }
        }
    }

    private static boolean hasInvariantOperands(Instruction instruction, Loop loop, Set<Value> invariant) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            if (!invariant.contains(operand) && !operand.dominates(loop)) {
                return false;
            }
        }
        return true;
    }

    /** A constant that is added costs nothing where it ends up in an address. */
    private static boolean isWorthHoisting(Instruction instruction) {
        if (instruction instanceof Swizzle swizzle) {
            return swizzle.source() instanceof Intrinsic;
        }
        return Blocks.cost(instruction) > 0 && !(instruction.is(Op.IADD) && instruction.operand(1) instanceof Constant);
    }
}
