package shale.sim.gcn.check;

import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/**
 * What is known at one point about an operation that may not have finished.
 *
 * <p>A vector load writes only the lanes that issued it, so the other side of a divergent branch may use its registers
 * without waiting. To see that, each scalar pair is taken as a mask that holds all of those lanes, until it is derived
 * as one that holds some or none of them.
 *
 * @param later the fewest operations that were issued after it in its queue
 * @param some a bit for each scalar pair that may hold only some of its lanes
 * @param none a bit for each scalar pair that holds none of them
 */
record Unfinished(int later, long some, long none) {
    static final Unfinished ISSUED = new Unfinished(0, 0, 0);

    private enum Share {
        ALL,
        SOME,
        NONE
    }

    Unfinished overtaken() {
        return new Unfinished(later + 1, some, none);
    }

    Unfinished merge(Unfinished other) {
        return new Unfinished(Math.min(later, other.later), some | other.some, none & other.none);
    }

    boolean isForInactiveLanes() {
        return share(Operands.EXEC) == Share.NONE;
    }

    /** Follows the masks through an instruction. */
    Unfinished after(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        Share exec = share(Operands.EXEC);
        int destination = instruction.get(Field.DST);
        if (opcode.format() == Format.VOPC) {
            Unfinished compared = with(destination, narrowed(exec));
            return opcode.has(Trait.WRITES_EXEC) ? compared.with(Operands.EXEC, narrowed(exec)) : compared;
        }
        if (!Operands.isScalarRegister(destination)) {
            return this;
        }
        Share first = share(instruction.source(0));
        return opcode.has(Trait.WRITES_EXEC)
                ? with(destination, exec).with(Operands.EXEC, result(opcode, first, exec))
                : with(destination, result(opcode, first, share(instruction.source(1))));
    }

    private static Share result(Opcode opcode, Share first, Share second) {
        return switch (opcode) {
            case S_MOV_B64, S_WQM_B64 -> first;
            case S_AND_B64, S_AND_SAVEEXEC_B64 -> first == Share.NONE ? first : narrowed(second);
            case S_ANDN2_B64, S_ANDN2_SAVEEXEC_B64, S_ANDN2_WREXEC_B64 ->
                second == Share.ALL ? Share.NONE : narrowed(first);
            case S_XOR_B64, S_XOR_SAVEEXEC_B64 -> first == second && first != Share.SOME ? Share.NONE : Share.SOME;
            case S_OR_B64, S_OR_SAVEEXEC_B64 -> first.compareTo(second) < 0 ? first : second;
            default -> Share.ALL;
        };
    }

    private static Share narrowed(Share share) {
        return share == Share.NONE ? share : Share.SOME;
    }

    private Share share(int register) {
        long bit = bit(register);
        return (none & bit) != 0 ? Share.NONE : (some & bit) != 0 ? Share.SOME : Share.ALL;
    }

    private Unfinished with(int register, Share share) {
        long bit = bit(register);
        return new Unfinished(
                later, share == Share.SOME ? some | bit : some & ~bit, share == Share.NONE ? none | bit : none & ~bit);
    }

    private static long bit(int register) {
        return Operands.isScalarRegister(register) ? 1L << (register / 2) : 0;
    }
}
