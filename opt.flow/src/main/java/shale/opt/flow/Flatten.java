package shale.opt.flow;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Replaces a short if by selects, and by conditional discards, where both arms are safe to run in every lane.
 *
 * <pre>
 * r = if c { x = fmul a, b; yield x } else { yield a }
 * x = fmul a, b; r = bcsel c, x, a
 * </pre>
 */
@Component
public final class Flatten implements Pass {
    private static final String LIMIT = "limit";

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.flatten", "Replaces short ifs by selects and conditional discards.")
                .after(IrProperties.OFFSETS, "opt.known-conditions")
                .option(Option.ofInteger(LIMIT, 16, "The most instructions that the two arms may hold together."))
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        visit(shader.body(), context.integerOption(LIMIT), new Builder(shader));
    }

    private static void visit(Block block, int limit, Builder builder) {
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                construct.blocks().forEach(inner -> visit(inner, limit, builder));
                if (construct instanceof If branch && isWorthFlattening(branch, limit)) {
                    flatten(branch, builder);
                }
            }
        }
    }

    private static boolean isWorthFlattening(If branch, int limit) {
        if (branch.hint() == Construct.Hint.KEEP || branch.exits().size() < 2) {
            return false;
        }
        int room = branch.hint() == Construct.Hint.EXPAND ? Integer.MAX_VALUE : limit;
        for (Block arm : branch.blocks()) {
            for (Instruction instruction = arm.first();
                    instruction != arm.terminator();
                    instruction = Blocks.after(instruction)) {
                room -= instruction instanceof Intrinsic ? 0 : Blocks.cost(instruction);
                if (room < 0 || !(isDiscard(instruction) || Speculation.isSafe(instruction))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isDiscard(Instruction instruction) {
        return instruction.is(IntrinsicOp.TERMINATE) || instruction.is(IntrinsicOp.DEMOTE);
    }

    private static void flatten(If branch, Builder builder) {
        for (Block arm : branch.blocks()) {
            for (Instruction instruction : arm) {
                if (isDiscard(instruction)) {
                    guard((Intrinsic) instruction, branch, builder);
                }
            }
            arm.moveContentsBefore(branch);
        }
        builder.before(branch);
        for (Phi result : branch.results()) {
            Value whenTrue = branch.thenBlock().terminator().operand(result.index());
            Value whenFalse = branch.elseBlock().terminator().operand(result.index());
            result.replaceUsesWith(builder.op(Op.BCSEL, branch.condition(), whenTrue, whenFalse));
        }
        branch.remove();
    }

    private static void guard(Intrinsic discard, If branch, Builder builder) {
        builder.before(discard);
        Value taken =
                discard.block() == branch.thenBlock() ? branch.condition() : builder.op(Op.INOT, branch.condition());
        Value own = discard.operand(Role.CONDITION);
        boolean always = own instanceof Constant known && !known.isAll(0);
        discard.setOperand(
                Role.CONDITION, always ? taken : builder.op(Op.BCSEL, taken, own, builder.integerLike(own, 0)));
    }
}
