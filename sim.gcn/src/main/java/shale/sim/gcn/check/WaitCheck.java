package shale.sim.gcn.check;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.isa.gcn.WaitCount;

/**
 * Checks that on no path a register is used while a load may still write it, or overwritten while an export may still
 * read it. The state at each point maps the unfinished operations to the fewest that were issued after each in its
 * queue: a count of at most that many proves it finished, if the queue is in order.
 */
final class WaitCheck {
    /** Operations that finish in order among themselves, except for the scalar and flat ones. */
    private enum Queue {
        VECTOR_MEMORY("vmcnt"),
        SHARED("lgkmcnt"),
        SCALAR("lgkmcnt"),
        FLAT("vmcnt and lgkmcnt"),
        COLOUR("expcnt"),
        POSITION("expcnt"),
        PARAMETER("expcnt");

        private final String counter;

        Queue(String counter) {
            this.counter = counter;
        }
    }

    private final Code code;
    private final Map<Integer, Map<Integer, Unfinished>> entryStates = new HashMap<>();
    private final BitSet work = new BitSet();

    WaitCheck(Code code) {
        this.code = code;
    }

    void run() {
        flowTo(0, Map.of());
        for (int start = 0; start >= 0; start = work.nextSetBit(0)) {
            work.clear(start);
            walk(start, new HashMap<>(entryStates.get(start)));
        }
    }

    private void walk(int start, Map<Integer, Unfinished> pending) {
        for (int index = start; ; index++) {
            step(index, pending);
            if (code.target(index) >= 0) {
                flowTo(code.target(index), pending);
            }
            if (!code.fallsThrough(index)) {
                return;
            }
            if (!code.jumpsTo(index + 1).isEmpty()) {
                flowTo(index + 1, pending);
                return;
            }
        }
    }

    private void flowTo(int index, Map<Integer, Unfinished> pending) {
        Map<Integer, Unfinished> known = entryStates.get(index);
        Map<Integer, Unfinished> merged = new HashMap<>(pending);
        if (known != null) {
            known.forEach((operation, state) -> merged.merge(operation, state, Unfinished::merge));
        }
        if (!merged.equals(known)) {
            entryStates.put(index, merged);
            work.set(index);
        }
    }

    private void step(int index, Map<Integer, Unfinished> pending) {
        Instruction instruction = code.get(index);
        if (instruction.opcode() == Opcode.S_WAITCNT) {
            int counts = instruction.get(Field.IMMEDIATE);
            pending.entrySet()
                    .removeIf(
                            entry -> isFinished(entry.getKey(), entry.getValue().later(), counts));
            return;
        }
        for (Map.Entry<Integer, Unfinished> entry : pending.entrySet()) {
            int operation = entry.getKey();
            if (conflicts(code.get(operation), instruction)
                    && sharesLanes(code.get(operation), entry.getValue(), instruction)) {
                String counter = Objects.requireNonNull(queue(code.get(operation))).counter;
                throw code.fault(index, "a wait on " + counter + " is missing for " + code.describe(operation));
            }
            entry.setValue(entry.getValue().after(instruction));
        }
        Queue queue = queue(instruction);
        if (queue != null) {
            issue(queue, pending);
            if (instruction.has(Field.DST) || instruction.format() == Format.EXPORT) {
                pending.put(index, Unfinished.ISSUED);
            }
        }
    }

    /** A full counter holds up the next operation, which is as good as a wait for the highest count. */
    private void issue(Queue queue, Map<Integer, Unfinished> pending) {
        pending.replaceAll((operation, state) ->
                queue(code.get(operation)) == queue && isOrdered(queue) ? state.overtaken() : state);
        pending.entrySet()
                .removeIf(entry -> isFinished(entry.getKey(), entry.getValue().later(), 0xffff));
    }

    private boolean isFinished(int operation, int later, int counts) {
        int memory = WaitCount.vectorMemory(counts, code.chip());
        return switch (Objects.requireNonNull(queue(code.get(operation)))) {
            case VECTOR_MEMORY -> memory <= later;
            case SHARED, SCALAR -> WaitCount.lgkm(counts) <= later;

            case FLAT -> memory == 0 && WaitCount.lgkm(counts) == 0;
            case COLOUR, POSITION, PARAMETER -> WaitCount.export(counts) <= later;
        };
    }

    private static boolean sharesLanes(Instruction unfinished, Unfinished state, Instruction next) {
        boolean perLane = Operands.isVector(unfinished.get(Field.DST)) && Trait.readsExec(next.opcode());
        return !perLane || !state.isForInactiveLanes();
    }

    private static boolean conflicts(Instruction unfinished, Instruction next) {
        if (unfinished.format() == Format.EXPORT) {
            for (int source = 0; source < Field.SOURCES; source++) {
                if (Registers.of(unfinished, Field.source(source)).isWrittenBy(next)) {
                    return true;
                }
            }
            return Registers.EXEC.isWrittenBy(next);
        }
        Registers result = Registers.of(unfinished, Field.DST);
        Queue queue = queue(next);
        boolean writesAfter = queue != null && queue == queue(unfinished) && isOrdered(queue);
        return result.isReadBy(next) || (!writesAfter && result.isWrittenBy(next));
    }

    private static boolean isOrdered(Queue queue) {
        return queue != Queue.SCALAR && queue != Queue.FLAT;
    }

    private static @Nullable Queue queue(Instruction instruction) {
        int target = instruction.get(Field.TARGET);
        return switch (instruction.format()) {
            case SMEM -> Queue.SCALAR;
            case DS -> Queue.SHARED;
            case FLAT -> Queue.FLAT;
            case MUBUF, MTBUF, MIMG, GLOBAL, SCRATCH -> Queue.VECTOR_MEMORY;
            case EXPORT ->
                target >= ExportTarget.PARAMETER
                        ? Queue.PARAMETER
                        : target >= ExportTarget.POSITION ? Queue.POSITION : Queue.COLOUR;
            default -> null;
        };
    }
}
