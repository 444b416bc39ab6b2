package shale.backend.common;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.backend.common.Toy.SCALAR;
import static shale.backend.common.Toy.SCALAR_SLOTS;
import static shale.backend.common.Toy.VECTOR;
import static shale.backend.common.Toy.VECTOR_SLOTS;

import java.util.List;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import shale.backend.common.allocate.AllocationChecker;
import shale.backend.common.allocate.Allowance;
import shale.backend.common.allocate.RegisterAllocator;
import shale.backend.common.allocate.VectorParts;
import shale.backend.common.live.DeadCode;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.schedule.Scheduler;
import shale.backend.common.spill.Spiller;

/** Each phase must leave what a random program stores as it was, and each allocation must satisfy the checker. */
class RandomProgramsTest {
    private static final int PROGRAMS = Boolean.getBoolean("shale.whole") ? 10_000 : 200;

    /** The most that one random instruction can need. */
    private static final int LEAST_LIMIT = 30;

    @Test
    void allocatesWithRoomToSpare() {
        forEachSeed(seed -> {
            Program program = prepared(seed);
            allocateAndRun(seed, program, new Liveness(program), 16);
        });
    }

    @Test
    void allocatesInJustTheRegistersDemanded() {
        forEachSeed(seed -> {
            Program program = prepared(seed);
            allocateAndRun(seed, program, new Liveness(program), 0);
        });
    }

    @Test
    void spillsToTheLimit() {
        forEachSeed(seed -> {
            Program program = prepared(seed);
            int limit = seed % 2 == 0 ? LEAST_LIMIT : 8;
            Liveness liveness = Spiller.spill(program, new Liveness(program), SCALAR, SCALAR_SLOTS, limit);
            liveness = Spiller.spill(program, liveness, VECTOR, VECTOR_SLOTS, limit);
            assertTrue(Math.max(liveness.demand(SCALAR), liveness.demand(VECTOR)) <= LEAST_LIMIT);
            allocateAndRun(seed, program, liveness, 0);
        });
    }

    @Test
    void schedulesWithoutChangingResults() {
        forEachSeed(seed -> {
            Program program = prepared(seed);
            Liveness liveness = new Liveness(program);
            int demand = liveness.demand(VECTOR);
            Scheduler scheduler = new Scheduler(program, liveness);
            scheduler.lowerDemand(VECTOR, new int[] {100, 0});
            assertTrue(liveness.demand(VECTOR) <= demand);
            scheduler.hideLatency(new int[] {50, 50}, new int[] {60, 60});
            program.blocks()
                    .forEach(block -> scheduler.fillSlots(block, new int[] {70, 70}, (first, second, operand) -> 3));
            allocateAndRun(seed, program, liveness, 2);
        });
    }

    private static void forEachSeed(LongConsumer test) {
        for (long seed = 0; seed < PROGRAMS; seed++) {
            try {
                test.accept(seed);
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError("seed " + seed + ": " + failure, failure);
            }
        }
    }

    private static Program prepared(long seed) {
        Program program = RandomProgram.of(seed);
        DeadCode.remove(program);
        VectorParts.share(program);
        return program;
    }

    private static void allocateAndRun(long seed, Program program, Liveness liveness, int spare) {
        List<Allowance> allowances = Toy.MACHINE.files().stream()
                .map(file -> allowance(file, liveness.demand(file) + spare))
                .toList();
        RegisterAllocator.allocate(program, liveness, allowances);
        AllocationChecker.check(program, allowances);
        assertEquals(Execution.stores(RandomProgram.of(seed), false, seed), Execution.stores(program, true, seed));
    }

    private static Allowance allowance(RegisterFile file, int goal) {
        int capacity = goal + (file.equals(SCALAR) ? 3 : 1);
        return new Allowance(goal / 2, goal, capacity, file.equals(SCALAR) ? Toy.SPECIAL + 2 : capacity);
    }
}
