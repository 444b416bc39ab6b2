package shale.backend.gcn.select.memory;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.isa.gcn.Opcode;

/** The instructions that reach one kind of memory, aimed at one address. */
interface Port {
    /** How many of the bytes one instruction can move, given a power of two that divides their address. */
    int reach(int bytes, int alignment);

    /** Loads as many bytes as {@link #reach} allowed, or more. Fewer than four are zero-extended. */
    GcnInstruction load(int offset, int bytes);

    /** A port that can write. */
    interface Writable extends Port {
        GcnInstruction store(int offset, int bytes, Operand[] words);

        /** An atomic whose result, if it is wanted, starts with the old value. */
        GcnInstruction atomic(Atomic atomic);
    }

    /** The reach of the vector memory instructions, which move one to four aligned words, a short or a byte. */
    static int vectorReach(int bytes, int alignment) {
        int unit = Math.min(Integer.highestOneBit(bytes), alignment);
        return unit < Integer.BYTES ? unit : Math.min(bytes & -Integer.BYTES, 4 * Integer.BYTES);
    }

    /** Picks from the opcodes for 1, 2, 4, 8, 12 and 16 bytes. */
    static Opcode sized(Opcode[] opcodes, int bytes) {
        return opcodes[bytes < Integer.BYTES ? bytes - 1 : 1 + bytes / Integer.BYTES];
    }
}
