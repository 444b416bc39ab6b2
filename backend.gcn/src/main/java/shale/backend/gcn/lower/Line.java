package shale.backend.gcn.lower;

import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;

/**
 * A real instruction, with what later phases and listings need to know of it.
 *
 * @param memory the memory resources that it accesses; an s_waitcnt that has some is a fence for them
 * @param lastUses a bit for each source whose registers are dead afterwards
 */
public record Line(Instruction instruction, Origin origin, int memory, int lastUses) {
    /** Where in the source an instruction comes from, and how many registers are live after it. */
    public record Origin(long position, int liveSgprs, int liveVgprs) {}

    public Line(Instruction instruction, Origin origin) {
        this(instruction, origin, 0, 0);
    }

    public Opcode opcode() {
        return instruction.opcode();
    }

    boolean isLastUse(int source) {
        return (lastUses >> source & 1) != 0;
    }
}
