package shale.opt.scalar;

import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;

/** Which components of each vector are needed as scalars, found in one walk from the end of a shader to its start. */
final class Demand {
    private static final int ALL = -1;

    private final int[] masks;

    Demand(Shader shader) {
        masks = new int[shader.valueCount()];
        visit(shader.body());
    }

    boolean needs(Value vector, int component) {
        return (masks[vector.id()] >> component & 1) != 0;
    }

    /** Whether each component of the result comes from the same component of the vector operands. */
    static boolean isPerComponent(Instruction instruction) {
        if (instruction instanceof Operation operation) {
            return operation.opcode().isPerComponent();
        }
        return instruction instanceof Intrinsic intrinsic
                && intrinsic.has(Role.DATA)
                && intrinsic.effect().isRemovable()
                && intrinsic.operand(Role.DATA).width() == intrinsic.width();
    }

    /** Whether a vector ceases to exist, and so must be put together again for a user that takes it whole. */
    static boolean isSplit(Value vector) {
        return vector instanceof Phi
                || vector instanceof Swizzle
                || (vector instanceof Instruction instruction && isPerComponent(instruction));
    }

    private void visit(Block block) {
        for (Instruction instruction = block.terminator(); instruction != null; instruction = instruction.previous()) {
            if (instruction instanceof Construct construct) {
                construct.blocks().forEach(this::visit);
            }
            for (int i = 0; i < instruction.operandCount(); i++) {
                Value operand = instruction.operand(i);
                if (operand.width() > 1) {
                    masks[operand.id()] |= neededBy(instruction, i);
                }
            }
        }
    }

    private int neededBy(Instruction user, int operand) {
        if (user instanceof Jump jump) {
            return jump.kind() == Jump.Kind.CONTINUE
                    ? ALL
                    : masks[jump.phis().get(operand).id()];
        }
        int own = user.width() == 1 ? 1 : masks[user.id()];
        if (user instanceof Swizzle swizzle) {
            int mask = 0;
            for (int i = 0; i < swizzle.width(); i++) {
                mask |= (own >> i & 1) << swizzle.component(i);
            }
            return mask;
        }
        if (isPerComponent(user)) {
            return own;
        }

        return user instanceof Intrinsic store && store.is(IntrinsicOp.STORE_DEREF)
                ? store.get(Attribute.WRITE_MASK)
                : ALL;
    }
}
