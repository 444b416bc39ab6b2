package shale.opt.algebraic.regroup;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.opt.algebraic.match.Leeway;

/** A sum of products starts with a multiply that has no addition to be fused with. A later addend can give it one. */
final class ProductSums {
    private static final int MAX_CHAIN = 16;

    /** A chain that waits for its addend keeps all its factors alive, so only a short one may. */
    private static final int MAX_DELAYED_CHAIN = 3;

    /** A constant below this may guard against zero, and one above the greatest may round on purpose. */
    private static final double LEAST_CONSTANT = 0x1p-4;

    private static final double GREATEST_CONSTANT = 0x1p12;

    private ProductSums() {}

    /** If this adds something other than a product to a sum of products, starts that sum with it instead. */
    static void seed(Instruction instruction, Invariants invariants, Builder builder) {
        if (!isSum(instruction) || !(instruction instanceof Operation sum) || !Leeway.allowsReplacing(sum)) {
            return;
        }
        for (int attempt = 0; attempt < 4; attempt++) {
            int side = attempt & 1;
            Value addend = sum.operand(1 - side);
            boolean movable = isOrdinaryAddend(addend) && (!isProduct(addend) || invariants.contains(addend));
            List<Operation> chain = movable ? chain(sum, side, invariants) : List.of();
            boolean mayDelay = attempt >= 2 && chain.size() <= MAX_DELAYED_CHAIN;
            if (!chain.isEmpty() && (mayDelay || addend.dominates(chain.get(chain.size() - 1)))) {
                move(sum, side, chain, builder);
                return;
            }
        }
    }

    static boolean isSum(Value value) {
        return value.is(Op.FADD) || value.is(Op.FSUB);
    }

    private static boolean isProduct(Value value) {
        Value bare = value instanceof Operation negation && negation.is(Op.FNEG) ? negation.operand(0) : value;
        return bare instanceof Operation product && product.is(Op.FMUL) && !product.isExact() && product.isUsedOnce();
    }

    static boolean isOrdinaryAddend(Value addend) {
        return !(addend instanceof Constant constant)
                || (Math.abs(constant.real(0)) >= LEAST_CONSTANT && Math.abs(constant.real(0)) <= GREATEST_CONSTANT);
    }

    /** The additions from one operand of a sum down to the one that adds two products; none if there is no such chain. */
    private static List<Operation> chain(Operation sum, int side, Invariants invariants) {
        Value next = sum.operand(side);
        if (!isSum(next)) {
            return List.of();
        }
        List<Operation> chain = new ArrayList<>();
        while (chain.size() < MAX_CHAIN
                && next instanceof Operation link
                && isSum(link)
                && link.isUsedOnce()
                && !link.isExact()
                && !invariants.contains(link)
                && link.block().equals(sum.block())) {
            chain.add(link);
            boolean first = isProduct(link.operand(0));
            boolean second = isProduct(link.operand(1));
            if (first == second) {
                return first ? chain : List.of();
            }
            next = link.operand(first ? 1 : 0);
        }
        return List.of();
    }

    private static void move(Operation sum, int side, List<Operation> chain, Builder builder) {
        Value addend = sum.operand(1 - side);
        Operation start = chain.get(chain.size() - 1);
        boolean subtracts = sum.is(Op.FSUB);
        for (int i = 0; i + 1 < chain.size(); i++) {
            subtracts ^= chain.get(i).is(Op.FSUB) && chain.get(i).operand(1) == chain.get(i + 1);
        }
        if (!addend.dominates(start)) {
            for (int i = chain.size() - 1; i >= 0; i--) {
                chain.get(i).insertBefore(sum);
            }
        }
        start.setOperand(0, builder.before(start).op(subtracts ? Op.FSUB : Op.FADD, start.operand(0), addend));
        Value total = chain.get(0);
        sum.replaceWith(sum.is(Op.FSUB) && side == 1 ? builder.before(sum).op(Op.FNEG, total) : total);
    }
}
