package shale.sim.ir3;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.isa.ir3.Assembly;
import shale.isa.ir3.Common;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.sim.core.SimulationException;

/**
 * Checks, on every path through a program, what the hardware leaves to the compiler: delay slots after arithmetic, and
 * the sync flags before a slow result is used or a register that is still being read is overwritten.
 */
final class Hazards {
    private static final int TO_ARITHMETIC = 3;
    private static final int TO_ADDEND = 1;
    private static final int TO_OTHER_UNIT = 6;
    private static final int ACROSS_SIZES = 3;

    private final List<Decoded> program;
    private final List<Footprint> footprints;

    /** The register units with a result, or a read, that no flag has waited for. */
    private record Pending(BitSet shortResults, BitSet memoryResults, BitSet reads) {
        Pending() {
            this(new BitSet(), new BitSet(), new BitSet());
        }

        /** Returns whether anything was new. */
        boolean add(Pending other) {
            int before = size();
            shortResults.or(other.shortResults);
            memoryResults.or(other.memoryResults);
            reads.or(other.reads);
            return size() != before;
        }

        private int size() {
            return shortResults.cardinality() + memoryResults.cardinality() + reads.cardinality();
        }
    }

    private Hazards(List<Decoded> program, List<Integer> outputs) {
        this.program = program;
        footprints = program.stream().map(Footprint::new).toList();
        for (Decoded instruction : program) {
            if (instruction.op() == Ir3Op.END) {
                outputs.forEach(register -> footprint(instruction).reads.add(new Access(register, false, 0, 0)));
            }
        }
    }

    /** Throws at the first broken rule. Prefetched registers are still on their way at the start; {@code end} reads the outputs. */
    static void check(List<Decoded> program, List<Integer> prefetched, List<Integer> outputs) {
        if (program.isEmpty()) {
            throw new SimulationException(SimulationException.Reason.CODE, "the program is empty");
        }
        Hazards hazards = new Hazards(program, outputs);
        Pending initial = new Pending();
        prefetched.forEach(register -> initial.memoryResults.set(2 * register, 2 * register + 2));
        hazards.checkFlags(initial);
    }

    private Footprint footprint(Decoded instruction) {
        return footprints.get(instruction.index());
    }

    private List<Decoded> successors(Decoded instruction) {
        List<Integer> indices = new ArrayList<>();
        if (instruction.op() != Ir3Op.END && instruction.op() != Ir3Op.JUMP) {
            indices.add(instruction.index() + 1);
        }
        Assembly.target(instruction.word(), instruction.index()).ifPresent(indices::add);
        if (indices.stream().anyMatch(index -> index < 0 || index >= program.size())) {
            throw instruction.fault("leads out of the program");
        }
        return indices.stream().map(program::get).toList();
    }

    private void checkFlags(Pending initial) {
        @Nullable Pending[] arriving = new Pending[program.size()];
        arriving[0] = initial;
        BitSet changed = new BitSet();
        changed.set(0);
        for (int index = 0; index >= 0; index = changed.nextSetBit(0)) {
            changed.clear(index);
            Decoded instruction = program.get(index);
            Pending leaving = after(instruction, Objects.requireNonNull(arriving[index]));
            for (Decoded next : successors(instruction)) {
                Pending known = arriving[next.index()];
                arriving[next.index()] = known == null ? new Pending() : known;
                if (Objects.requireNonNull(arriving[next.index()]).add(leaving) || known == null) {
                    changed.set(next.index());
                }
            }
        }
        for (Decoded instruction : program) {
            if (arriving[instruction.index()] != null && instruction.category() >= 1 && instruction.category() <= 3) {
                footprint(instruction).writes.stream()
                        .filter(write -> !write.isShared())
                        .forEach(write -> checkDelay(instruction, write));
            }
        }
    }

    private Pending after(Decoded instruction, Pending before) {
        Pending pending = new Pending();
        pending.add(before);
        if (instruction.waitsShort()) {
            pending.shortResults.clear();
            pending.reads.clear();
        }
        if (instruction.has(Common.SYNC_MEMORY)) {
            pending.memoryResults.clear();
        }
        if (instruction.op() == Ir3Op.SHPE && !(instruction.waitsShort() && instruction.has(Common.SYNC_MEMORY))) {
            throw instruction.fault("needs (sy) and (ss), for the constants that the preamble wrote");
        }

        Footprint footprint = footprint(instruction);
        for (List<Access> accesses : List.of(footprint.reads, footprint.writes)) {
            refuse(instruction, accesses, pending.shortResults, "needs (ss) for the result in ");
            refuse(instruction, accesses, pending.memoryResults, "needs (sy) for the result in ");
        }
        refuse(instruction, footprint.writes, pending.reads, "needs (ss) before it overwrites ");
        for (Access write : footprint.writes) {
            if (instruction.category() >= 4 || write.isShared()) {
                (isShort(instruction) ? pending.shortResults : pending.memoryResults)
                        .set(write.firstUnit(), write.endUnit());
            }
        }
        if (instruction.category() >= 4) {
            footprint.reads.stream()
                    .filter(read -> !read.isAddress())
                    .forEach(read -> pending.reads.set(read.firstUnit(), read.endUnit()));
        }
        return pending;
    }

    private static boolean isShort(Decoded producer) {
        return producer.category() <= 4
                || producer.op() == Ir3Op.LDL
                || producer.op() == Ir3Op.LDLV
                || producer.op() == Ir3Op.RESINFO_B
                || producer.format() == Format.LOCAL_ATOMIC
                || producer.format() == Format.IDENTIFIER;
    }

    private static void refuse(Decoded instruction, List<Access> accesses, BitSet pending, String problem) {
        for (Access access : accesses) {
            int unit = pending.nextSetBit(access.firstUnit());
            if (unit >= 0 && unit < access.endUnit()) {
                throw instruction.fault(problem + access);
            }
        }
    }

    private record Visit(int index, int slots) {}

    /** Follows a result along every path, for as many slots as any reader could need. */
    private void checkDelay(Decoded producer, Access write) {
        Deque<Visit> pending = new ArrayDeque<>();
        Set<Visit> seen = new HashSet<>();
        // Turnip counts from the first cycle of a swap for both of its results.
        int elapsed = producer.repeats() - (producer.op() == Ir3Op.SWZ ? 0 : write.cycle()) + producer.nops();
        successors(producer).forEach(next -> pending.add(new Visit(next.index(), elapsed)));
        for (Visit visit = pending.poll(); visit != null; visit = pending.poll()) {
            Decoded reader = program.get(visit.index);
            if (visit.slots >= TO_OTHER_UNIT || !seen.add(visit) || reader.op() == Ir3Op.END) {
                continue;
            }
            for (Access read : footprint(reader).reads) {
                int missing = overlap(read, write) ? delay(write, reader, read) - visit.slots - read.cycle() : 0;
                if (missing > 0) {
                    throw reader.fault("needs " + missing + " more delay slots after instruction " + producer.index()
                            + " writes " + write);
                }
            }
            if (footprint(reader).writes.stream()
                    .noneMatch(later -> later.firstUnit() <= write.firstUnit() && later.endUnit() >= write.endUnit())) {
                int slots = visit.slots + slots(reader);
                successors(reader).forEach(next -> pending.add(new Visit(next.index(), slots)));
            }
        }
    }

    private static boolean overlap(Access a, Access b) {
        return a.firstUnit() < b.endUnit() && b.firstUnit() < a.endUnit();
    }

    private static int delay(Access write, Decoded reader, Access read) {
        if (write.isAddress() || reader.category() == 0 || reader.category() >= 4) {
            return TO_OTHER_UNIT;
        }
        boolean addend = read.operand() == 2 && reader.op().name().startsWith("MAD");
        return (addend ? TO_ADDEND : TO_ARITHMETIC) + (read.half() == write.half() ? 0 : ACROSS_SIZES);
    }

    /** Branches and the instructions of other units may take no time in the arithmetic pipeline, so they do not count. */
    private static int slots(Decoded instruction) {
        boolean counts = instruction.category() == 0
                ? instruction.op() != Ir3Op.JUMP
                        && instruction.format() != Format.BRANCH
                        && instruction.format() != Format.DOUBLE_BRANCH
                : instruction.category() <= 3;
        return counts ? 1 + instruction.repeats() + instruction.nops() : 0;
    }
}
