package shale.opt.flow;

import java.util.List;
import java.util.Objects;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Edits and measures blocks. */
final class Blocks {
    private Blocks() {}

    static boolean breaks(Block block) {
        return block.terminator().kind() == Jump.Kind.BREAK;
    }

    static Block otherArm(If branch, Block arm) {
        return arm == branch.thenBlock() ? branch.elseBlock() : branch.thenBlock();
    }

    static Instruction after(Instruction instruction) {
        return Objects.requireNonNull(instruction.next());
    }

    /** Gives the users of phis the values that an instruction would set them to. */
    static void bypass(List<Phi> phis, Instruction source) {
        for (Phi phi : phis) {
            phi.replaceUsesWith(source.operand(phi.index()));
        }
    }

    /** An undefined value for each phi. */
    static Value[] undefined(List<Phi> phis) {
        Value[] values = new Value[phis.size()];
        for (Phi phi : phis) {
            values[phi.index()] = phi.shader().undefined(phi.bitSize(), phi.width());
        }
        return values;
    }

    /** Deletes what lies between an instruction and its block's end, which becomes a copy of a break. */
    static void breakAfter(Instruction last, Jump model) {
        Jump end = last.block().breakFrom((Loop) Objects.requireNonNull(model.target()), model.operands());
        while (after(last) != end) {
            after(last).remove();
        }
    }

    /** About how many machine instructions an instruction needs, not counting what is nested in it. */
    static int cost(Instruction instruction) {
        if (instruction instanceof Operation operation && operation.opcode() instanceof Op op) {
            return switch (op) {
                case VEC, FNEG, FABS, FSAT -> 0;
                case FDIV, FSIN, FCOS, FLRP -> 2;
                case FPOW -> 3;
                case IDIV, UDIV, IREM, IMOD, UMOD -> operation.operand(1) instanceof Constant ? 4 : 20;
                default -> 1;
            };
        }
        boolean free = instruction instanceof Swizzle
                || instruction instanceof Deref
                || instruction instanceof Jump
                || instruction.is(IntrinsicOp.RESOURCE);
        return free ? 0 : 1;
    }

    /** How many constructs are around a block. */
    static int depth(Block block) {
        int depth = 0;
        for (Construct owner = block.owner();
                owner != null;
                owner = owner.block().owner()) {
            depth++;
        }
        return depth;
    }

    /** How deep constructs nest within a block. */
    static int height(Block block) {
        int height = 0;
        for (Instruction instruction : block) {
            if (instruction instanceof Construct construct) {
                for (Block inner : construct.blocks()) {
                    height = Math.max(height, 1 + height(inner));
                }
            }
        }
        return height;
    }
}
