package shale.opt.algebraic.regroup;

import java.util.BitSet;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Space;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;

/** The values that are the same for a whole draw or dispatch, on a target that computes those once in a preamble. */
final class Invariants {
    private final boolean hasPreamble;
    private final BitSet invariant = new BitSet();

    Invariants(boolean hasPreamble) {
        this.hasPreamble = hasPreamble;
    }

    boolean contains(Value value) {
        return hasPreamble && (value instanceof Constant || invariant.get(value.id()));
    }

    /** Judges an instruction whose operands have been judged. */
    void judge(Instruction instruction) {
        boolean same = hasPreamble
                && (instruction instanceof Intrinsic intrinsic
                        ? readsConstantData(intrinsic)
                        : instruction instanceof Operation || instruction instanceof Swizzle);
        for (int i = 0; same && i < instruction.operandCount(); i++) {
            same = contains(instruction.operand(i));
        }
        invariant.set(instruction.id(), same);
    }

    private static boolean readsConstantData(Intrinsic intrinsic) {
        return switch (intrinsic.op()) {
            case LOAD_PUSH_CONSTANT, LOAD_CONSTANT, RESOURCE -> true;
            case LOAD_BUFFER -> intrinsic.space() == Space.UNIFORM_BUFFER;
            default -> false;
        };
    }
}
