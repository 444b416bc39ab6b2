package shale.backend.gcn.encode;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import shale.backend.gcn.mir.Timing;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.WaitCount;

/** The cycles that one wave takes to run each instruction once, stalling at each wait. It suits any compiler's code. */
public final class CycleEstimate {
    private CycleEstimate() {}

    public static long of(List<Instruction> instructions, Chip chip) {
        Deque<Long> vector = new ArrayDeque<>();
        Deque<Long> lgkm = new ArrayDeque<>();
        long clock = 0;
        for (Instruction instruction : instructions) {
            Opcode opcode = instruction.opcode();
            int immediate = instruction.get(Field.IMMEDIATE);
            if (opcode == Opcode.S_WAITCNT) {
                clock = drain(vector, WaitCount.vectorMemory(immediate, chip), clock);
                clock = drain(lgkm, WaitCount.lgkm(immediate), clock);
            } else if (Timing.latency(opcode) > 0) {
                (opcode.format().isVectorMemory() ? vector : lgkm).add(clock + Timing.latency(opcode));
            }
            clock += (long) Timing.issue(opcode) * (opcode == Opcode.S_NOP ? immediate + 1 : 1);
        }
        return clock;
    }

    private static long drain(Deque<Long> completions, int remaining, long now) {
        long clock = now;
        while (completions.size() > remaining) {
            clock = Math.max(clock, completions.remove());
        }
        return clock;
    }
}
