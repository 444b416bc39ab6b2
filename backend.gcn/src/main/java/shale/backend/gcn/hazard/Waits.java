package shale.backend.gcn.hazard;

import static shale.backend.gcn.hazard.Scoreboard.NO_WAIT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.gcn.lower.CodeBlock;
import shale.backend.gcn.lower.Line;
import shale.backend.gcn.mir.Resources;
import shale.backend.gcn.mir.Timing;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.isa.gcn.WaitCount;

/**
 * Puts an s_waitcnt before each instruction that touches a register which a load has yet to write or an export has yet
 * to read, and gives fences their counts. A wait also covers the loads that should be done by then, which saves their
 * own waits.
 *
 * <pre>
 * before: load v0; load v1; add v2, v0, 1; add v3, v1, 1
 * after:  load v0; load v1; s_waitcnt vmcnt(0); add v2, v0, 1; add v3, v1, 1
 * </pre>
 */
public final class Waits {
    // The scoreboards. FLAT operations count in both vmcnt and lgkmcnt, and like scalar loads they finish in any order.
    private static final int VECTOR = 0;
    private static final int SHARED = 1;
    private static final int SCALAR = 2;
    private static final int FLAT = 3;
    private static final int EXPORT = 4;
    private static final int NO_QUEUE = -1;

    // Slots are operand numbers. Those of constants are free to stand for classes of memory.
    private static final int GLOBAL_SLOT = Operands.ZERO;
    private static final int SHARED_SLOT = Operands.ZERO + 1;

    /** Held by the last load through a sampler, and the last one without. The two kinds may overtake each other. */
    private static final int SAMPLED_SLOT = Operands.ZERO + 2;

    private static final int UNSAMPLED_SLOT = Operands.ZERO + 3;

    /** Loads that issue within this many cycles of each other are waited for together. */
    private static final int CLAUSE_CYCLES = 32;

    private final Chip chip;
    private final Scoreboard[] boards;
    private final int[] counts = new int[EXPORT + 1];

    /** When each vector and LDS operation of this block issued, by the cycle model; stores count as never. */
    private final List<List<Integer>> issueTimes = List.of(new ArrayList<>(), new ArrayList<>());

    private int clock;
    private int scalarReady;

    private Waits(Chip chip, int vgprs) {
        this.chip = chip;
        int slots = Operands.vgpr(vgprs);
        boards = new Scoreboard[] {
            new Scoreboard(slots, WaitCount.vectorMemoryLimit(chip) - 1),
            new Scoreboard(slots, WaitCount.LGKM_LIMIT - 1),
            new Scoreboard(SAMPLED_SLOT, 0),
            new Scoreboard(slots, 0),
            new Scoreboard(slots, 0)
        };
    }

    public static void insert(List<CodeBlock> blocks, Chip chip, int vgprs) {
        Waits waits = new Waits(chip, vgprs);
        byte[][][] entries = new byte[blocks.size()][][];
        entries[0] = waits.save();
        List<List<Line>> results = new ArrayList<>(blocks.size());
        blocks.forEach(block -> results.add(block.lines()));
        BitSet pending = new BitSet();
        for (int index = 0; index >= 0; index = pending.nextSetBit(0)) {
            pending.clear(index);
            CodeBlock block = blocks.get(index);
            results.set(index, waits.run(block.lines(), entries[index]));
            if (block.taken() != null || block.next() != null) {
                byte[][] exit = waits.save();
                flow(exit, block.taken(), entries, pending);
                flow(exit, block.next(), entries, pending);
            }
        }
        blocks.forEach(block -> block.setLines(results.get(block.index())));
    }

    /** A block's entry state only ever gets stricter, so loops settle. */
    private static void flow(byte[][] exit, @Nullable CodeBlock successor, byte[][][] entries, BitSet pending) {
        if (successor == null) {
            return;
        }
        byte[][] old = entries[successor.index()];
        byte[][] merged = exit.clone();
        if (old != null) {
            Arrays.setAll(merged, queue -> Scoreboard.strictest(old[queue], exit[queue]));
        }
        if (!Arrays.deepEquals(merged, old)) {
            entries[successor.index()] = merged;
            pending.set(successor.index());
        }
    }

    private byte[][] save() {
        byte[][] state = new byte[boards.length][];
        for (int queue = 0; queue < state.length; queue++) {
            state[queue] = boards[queue].save();
        }
        return state;
    }

    private List<Line> run(List<Line> lines, byte[][] entry) {
        for (int queue = 0; queue < boards.length; queue++) {
            boards[queue].restore(entry[queue]);
        }
        issueTimes.forEach(List::clear);
        List<Line> result = new ArrayList<>(lines.size() + 8);
        Arrays.fill(counts, NO_WAIT);
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            boolean fence = line.opcode() == Opcode.S_WAITCNT;
            int own = queue(line.opcode().format());
            boolean needed = false;
            for (int queue = 0; queue < boards.length; queue++) {
                if (!boards[queue].isIdle()) {
                    int count = fence ? waitForMemory(boards[queue], line) : waitForRegisters(queue, line, own);
                    counts[queue] = Math.min(counts[queue], count);
                }
                needed |= counts[queue] != NO_WAIT;
            }
            // A fence shares the wait of the instruction after it.
            if (needed && (!fence || i == lines.size() - 1)) {
                result.add(new Line(waitForCounts(), line.origin()));
            }
            if (!fence) {
                result.add(line);
                issue(line, own);
            }
        }
        return result;
    }

    private static int queue(Format format) {
        return switch (format) {
            case MUBUF, MTBUF, MIMG, GLOBAL, SCRATCH -> VECTOR;
            case DS -> SHARED;
            case SMEM -> SCALAR;
            case FLAT -> FLAT;
            case EXPORT -> EXPORT;
            default -> NO_QUEUE;
        };
    }

    private static int waitForMemory(Scoreboard board, Line fence) {
        return Math.min(
                (fence.memory() & Resources.GLOBAL) != 0 ? board.waitFor(GLOBAL_SLOT, 1) : NO_WAIT,
                (fence.memory() & Resources.SHARED) != 0 ? board.waitFor(SHARED_SLOT, 1) : NO_WAIT);
    }

    private int waitForRegisters(int queue, Line line, int own) {
        Instruction instruction = line.instruction();
        Scoreboard board = boards[queue];
        int count = NO_WAIT;
        for (int i = 0; i < Field.OPERANDS; i++) {
            Field field = Field.at(i);
            if (!instruction.has(field)) {
                continue;
            }
            int register = instruction.get(field);
            boolean written = field.isResult() || line.opcode() == Opcode.V_SWAP_B32;
            boolean held = Operands.isVector(register) ? queue != SCALAR : Operands.isScalarRegister(register);
            if (held && (written ? queue != own || !writesInOrder(instruction, own) : queue != EXPORT)) {
                count = Math.min(count, board.waitFor(register, instruction.size(field)));
            }
        }
        if (line.opcode().has(Trait.WRITES_EXEC)) {
            count = Math.min(count, board.waitFor(Operands.EXEC, 2));
        }
        return count;
    }

    /** Whether a load writes its registers after all earlier ones of its queue have. */
    private boolean writesInOrder(Instruction load, int queue) {
        int otherKind = isSampled(load) ? UNSAMPLED_SLOT : SAMPLED_SLOT;
        return !load.opcode().has(Trait.KEEPS_HALF)
                && (queue == SHARED || (queue == VECTOR && boards[VECTOR].waitFor(otherKind, 1) == NO_WAIT));
    }

    private static boolean isSampled(Instruction load) {
        return load.format() == Format.MIMG && load.has(Field.SRC3);
    }

    private Instruction waitForCounts() {
        int vector = Math.min(extend(VECTOR, Timing.VECTOR_MEMORY), counts[FLAT]);
        int lgkm = Math.min(extend(SHARED, Timing.SHARED), counts[FLAT]);
        if (counts[SCALAR] == 0 || (!boards[SCALAR].isIdle() && boards[SHARED].isIdle() && scalarReady <= clock)) {
            clock = Math.max(clock, scalarReady);
            lgkm = 0;
        }
        boards[VECTOR].waited(vector);
        boards[SHARED].waited(lgkm);
        boards[SCALAR].waited(lgkm);
        boards[FLAT].waited(Math.max(vector, lgkm));
        boards[EXPORT].waited(counts[EXPORT]);
        int immediate = WaitCount.encode(vector, counts[EXPORT], lgkm, chip);
        Arrays.fill(counts, NO_WAIT);
        return new Instruction(Opcode.S_WAITCNT).set(Field.IMMEDIATE, immediate);
    }

    /** Lowers a queue's count to cover the loads that issued just after the awaited one, and stalls the clock. */
    private int extend(int queue, int latency) {
        List<Integer> times = issueTimes.get(queue);
        int count = counts[queue];
        if (count == NO_WAIT || count >= times.size() || times.get(times.size() - 1 - count) == Integer.MAX_VALUE) {
            return count;
        }
        int awaited = times.get(times.size() - 1 - count);
        clock = Math.max(clock, awaited + latency);
        int horizon = Math.max(awaited + CLAUSE_CYCLES, clock - latency);
        while (count > 0 && times.get(times.size() - count) <= horizon) {
            count--;
        }
        return count;
    }

    private void issue(Line line, int queue) {
        clock += Timing.ISSUE;
        if (queue == NO_QUEUE) {
            return;
        }
        Instruction instruction = line.instruction();
        Scoreboard board = boards[queue];
        board.issue();
        if (queue == EXPORT) {
            board.hold(Operands.EXEC, 2);
            for (int source = 0; source < Field.SOURCES; source++) {
                hold(board, instruction, Field.source(source));
            }
        }
        hold(board, instruction, Field.DST);
        board.hold(GLOBAL_SLOT, (line.memory() & Resources.GLOBAL) != 0 ? 1 : 0);
        board.hold(SHARED_SLOT, (line.memory() & Resources.SHARED) != 0 ? 1 : 0);
        if (queue == VECTOR && instruction.has(Field.DST)) {
            board.hold(isSampled(instruction) ? SAMPLED_SLOT : UNSAMPLED_SLOT, 1);
        }
        if (queue == SCALAR) {
            scalarReady = clock + Timing.SCALAR_LOAD;
        } else if (queue <= SHARED) {
            issueTimes.get(queue).add(instruction.has(Field.DST) ? clock : Integer.MAX_VALUE);
        }
    }

    private static void hold(Scoreboard board, Instruction instruction, Field field) {
        if (instruction.has(field)) {
            board.hold(instruction.get(field), instruction.size(field));
        }
    }
}
