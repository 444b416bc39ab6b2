package shale.backend.ir3.mir;

import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Pseudo;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;

/** When results can be used: after a fixed number of issue slots, or after a wait that a sync flag asks for. */
public final class Timing {
    public static final int SHORT_LATENCY = 10;
    public static final int MEMORY_LATENCY = 100;
    public static final int LONGEST_DELAY = 6;

    private static final int TO_ARITHMETIC = 3;
    private static final int TO_ADDEND = 1;
    private static final int ACROSS_SIZES = 3;
    private static final int LAST_PIPELINED_CATEGORY = 3;

    private Timing() {}

    /** Whether an opcode goes through the arithmetic pipeline, whose results need slots and no flag. */
    public static boolean isPipelined(Ir3Op op) {
        int category = op.format().category();
        return category > 0 && category <= LAST_PIPELINED_CATEGORY;
    }

    /** Of the other opcodes, whether (ss) waits for the result, rather than (sy). */
    public static boolean isShort(Ir3Op op) {
        return op.format() == Format.SPECIAL
                || op == Ir3Op.LDL
                || op == Ir3Op.RESINFO_B
                || op == Ir3Op.GETFIBERID
                || op.format() == Format.LOCAL_ATOMIC;
    }

    /** The slots between an arithmetic result and a reader. */
    public static int delay(Ir3Op reader, int operand, boolean acrossSizes) {
        if (!isPipelined(reader)) {
            return reader == Ir3Op.END ? 0 : LONGEST_DELAY;
        }
        boolean addend = operand == 2 && reader.compareTo(Ir3Op.MAD_U16) >= 0 && reader.compareTo(Ir3Op.MAD_F32) <= 0;
        return (addend ? TO_ADDEND : TO_ARITHMETIC) + (acrossSizes ? ACROSS_SIZES : 0);
    }

    /** The same before allocation. A collect is taken for a move, or for the arithmetic that fills it in place. */
    public static int expectedDelay(Instruction first, Instruction second, int operand) {
        if (operand == Instruction.NO_OPERAND) {
            int named = Resources.PREDICATE | Resources.ADDRESS;
            return (first.writes() & second.reads() & named) != 0 ? LONGEST_DELAY : 0;
        }
        boolean pipelined = first instanceof Ir3Instruction writer
                ? isPipelined(writer.op())
                : Pseudo.is(first, Pseudo.Kind.COLLECT);
        if (second instanceof Ir3Instruction reader) {
            return pipelined ? delay(reader.op(), operand, false) : 0;
        }
        return pipelined && Pseudo.is(second, Pseudo.Kind.COLLECT) && !second.isLastUse(operand) ? TO_ARITHMETIC : 0;
    }
}
