package shale.opt.flow;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Simplifies ifs: takes the arm of a known condition, takes the arm that goes on out of an if whose other arm leaves,
 * and joins neighbours with one condition.
 *
 * <pre>
 * if c { break } else { x }; if true { y }
 * if c { break }; x; y
 * </pre>
 */
@Component
public final class Branches implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.branches", "Resolves ifs with known conditions, and tidies and joins the others.")
                .in(Phase.values())
                .after("opt.dead-code", "opt.phis")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return (instruction, builder) -> instruction instanceof If branch && rewrite(branch, builder);
    }

    private static boolean rewrite(If branch, Builder builder) {
        Value condition = branch.condition();
        if (condition instanceof Constant || condition instanceof Undefined) {
            inline(
                    branch,
                    condition instanceof Constant known && !known.isAll(0) ? branch.thenBlock() : branch.elseBlock());
            return true;
        }
        if (condition instanceof Operation negation && negation.is(Op.INOT)) {
            branch.invert(negation.operand(0));
            return true;
        }
        if (leaves(branch.thenBlock())) {
            return lift(branch, branch.elseBlock());
        }
        if (leaves(branch.elseBlock())) {
            return lift(branch, branch.thenBlock());
        }
        return resolveFlags(branch, builder) || join(branch.previous(), branch) || join(branch, branch.next());
    }

    private static void inline(If branch, Block arm) {
        arm.moveContentsBefore(branch);
        if (Blocks.breaks(arm)) {
            Blocks.breakAfter(branch, arm.terminator());
        } else {
            Blocks.bypass(branch.results(), arm.terminator());
        }
        branch.remove();
    }

    /** Whether no lane that enters an arm gets to what follows the if. */
    private static boolean leaves(Block arm) {
        return Blocks.breaks(arm)
                || (arm.terminator().previous() instanceof Intrinsic last
                        && last.is(IntrinsicOp.TERMINATE)
                        && last.operand(Role.CONDITION) instanceof Constant condition
                        && !condition.isAll(0));
    }

    /** Moves an arm to after the if, which only the lanes of that arm get past. */
    private static boolean lift(If branch, Block arm) {
        if (Blocks.breaks(arm)) {
            if (!Blocks.breaks(Blocks.otherArm(branch, arm))) {
                return false;
            }
            Blocks.breakAfter(branch, arm.terminator());
            arm.endWith(Blocks.undefined(branch.results()));
        } else if (arm.isEmpty() && branch.results().isEmpty()) {
            return false;
        }
        arm.moveContentsBefore(Blocks.after(branch));
        Blocks.bypass(branch.results(), arm.terminator());
        branch.removeResults(phi -> true);
        return true;
    }

    /** A result that only tells which arm ran is the condition, or its negation. */
    private static boolean resolveFlags(If branch, Builder builder) {
        boolean changed = false;
        for (Phi result : branch.results()) {
            if (result.isUsed()
                    && result.bitSize() == branch.condition().bitSize()
                    && result.width() == 1
                    && branch.thenBlock().terminator().operand(result.index()) instanceof Constant first
                    && branch.elseBlock().terminator().operand(result.index()) instanceof Constant second
                    && second.isAll(~first.bits())
                    && (first.isAll(0) || second.isAll(0))) {
                result.replaceUsesWith(first.isAll(0) ? builder.op(Op.INOT, branch.condition()) : branch.condition());
                changed = true;
            }
        }
        return changed;
    }

    private static boolean join(@Nullable Instruction earlier, @Nullable Instruction later) {
        if (!(earlier instanceof If first && later instanceof If second)
                || first.condition() != second.condition()
                || first.exits().size() + second.exits().size() < 4) {
            return false;
        }
        for (int arm = 0; arm < 2; arm++) {
            Jump end = first.blocks().get(arm).terminator();
            second.blocks().get(arm).walk(user -> takeYielded(user, end));
        }
        int firstAdded = first.results().size();
        second.results().forEach(result -> result.replaceUsesWith(first.addResult(result.bitSize(), result.width())));
        for (int arm = 0; arm < 2; arm++) {
            Block from = second.blocks().get(arm);
            Jump end = first.blocks().get(arm).terminator();
            from.moveContentsBefore(end);
            for (int i = 0; i < second.results().size(); i++) {
                end.setOperand(firstAdded + i, from.terminator().operand(i));
            }
        }
        second.remove();
        return true;
    }

    /** Replaces the operands that are results of an if by what one of its arms yields. */
    private static void takeYielded(Instruction user, Jump end) {
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i) instanceof Phi result && result.owner() == end.target()) {
                user.setOperand(i, end.operand(result.index()));
            }
        }
    }
}
