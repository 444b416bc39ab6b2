package shale.opt.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Uses what a branch has decided: inside an arm, and after an if whose other arm breaks, the condition is a constant.
 *
 * <pre>
 * if c { x = bcsel c, a, b }
 * if c { x = bcsel true, a, b }
 * </pre>
 */
@Component
public final class KnownConditions implements Pass {
    private static final int MAX_DEPTH = 4;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.known-conditions", "Replaces a condition by its value where a branch decided it.")
                .after("opt.unroll")
                .before(IrProperties.OFFSETS)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        new Facts(shader).visit(shader.body(), 0);
    }

    /** The conditions that are known at one point of a walk. */
    private static final class Facts {
        private final @Nullable Constant[] known;
        private final List<Value> learned = new ArrayList<>();

        Facts(Shader shader) {
            known = new Constant[shader.valueCount()];
        }

        /** Afterwards, only as many facts as were given to keep are left. */
        void visit(Block block, int keep) {
            for (Instruction instruction : block) {
                if (!learned.isEmpty()) {
                    substitute(instruction);
                }
                if (instruction instanceof If branch) {
                    visit(branch);
                } else if (instruction instanceof Loop loop) {
                    visit(loop.body(), learned.size());
                }
            }
            while (learned.size() > keep) {
                known[learned.remove(learned.size() - 1).id()] = null;
            }
        }

        private void visit(If branch) {
            int keep = learned.size();
            for (Block arm : branch.blocks()) {
                learn(branch.condition(), arm == branch.thenBlock(), MAX_DEPTH);
                visit(arm, keep);
            }
            if (branch.exits().size() == 1) {
                learn(branch.condition(), Blocks.breaks(branch.elseBlock()), MAX_DEPTH);
            }
        }

        private void substitute(Instruction instruction) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                Constant value = known[instruction.operand(i).id()];
                if (value != null) {
                    instruction.setOperand(i, value);
                }
            }
        }

        private void learn(Value condition, boolean truth, int depth) {
            if (condition instanceof Constant || condition instanceof Undefined || known[condition.id()] != null) {
                return;
            }
            known[condition.id()] = condition.shader().constant(condition.bitSize(), truth ? -1 : 0);
            learned.add(condition);
            // The operands of a wider boolean may be integers that only come to all ones or zero together.
            if (depth == 0 || condition.bitSize() != 1 || !(condition instanceof Operation operation)) {
                return;
            }
            if (operation.is(Op.INOT)) {
                learn(operation.operand(0), !truth, depth - 1);
            } else if (operation.is(truth ? Op.IAND : Op.IOR)) {
                learn(operation.operand(0), truth, depth - 1);
                learn(operation.operand(1), truth, depth - 1);
            }
        }
    }
}
