package shale.backend.common;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.backend.common.Toy.SCALAR;
import static shale.backend.common.Toy.VECTOR;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import shale.backend.common.allocate.AllocationChecker;
import shale.backend.common.allocate.Allowance;
import shale.backend.common.allocate.RegisterAllocator;
import shale.backend.common.allocate.VectorParts;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.ProgramBuilder;
import shale.backend.common.mir.Value;
import shale.backend.common.mir.Variable;
import shale.backend.common.schedule.Scheduler;
import shale.backend.common.spill.Spiller;

/** The quality that the shared phases promise, and the checker's eye for faults. */
class AllocationTest {
    private static final List<Allowance> ALLOWANCES = Collections.nCopies(4, new Allowance(16, 16, 16, 16));

    private final ProgramBuilder builder = new ProgramBuilder(Toy.MACHINE);

    @Test
    void partsOfAVectorAreDefinedInPlace() {
        Value first = compute();
        Value bystander = compute();
        Value second = compute(bystander);
        store(builder.collect(Toy.shape(VECTOR, 3), second, compute(), first), bystander);
        assertEquals(List.of(), moves(allocate()));
    }

    @Test
    void partsThatLiveOnAreReadFromTheirVector() {
        Value first = compute();
        Value second = compute();
        store(builder.collect(Toy.shape(VECTOR, 2), first, second));
        store(second, first);
        assertEquals(List.of(), moves(allocate()));
    }

    @Test
    void aLoopCounterStaysInItsRegister() {
        Variable counter = builder.declare(Toy.shape(VECTOR, 1));
        builder.write(counter, compute());
        Block header = builder.beginLoop(List.of(counter));
        Value temporary = compute(builder.read(counter));
        store(compute(), temporary);
        builder.write(counter, compute(temporary));
        builder.linkBack(header, List.of(counter));
        assertEquals(List.of(), moves(allocate()));
    }

    @Test
    void valuesThatTradePlacesAreSwapped() {
        List<Variable> pair = List.of(builder.declare(Toy.shape(VECTOR, 1)), builder.declare(Toy.shape(VECTOR, 1)));
        pair.forEach(variable -> builder.write(variable, compute()));
        Block header = builder.beginLoop(pair);
        Operand first = builder.read(pair.get(0));
        builder.write(pair.get(0), builder.read(pair.get(1)));
        builder.write(pair.get(1), first);
        builder.linkBack(header, pair);
        assertEquals(List.of("v0 = swap v1"), moves(allocate()));
    }

    @Test
    void theCheckerFindsAClash() {
        Value first = compute();
        Value second = compute();
        store(first, second);
        Program program = allocate();
        second.definition()
                .setRegisters(new int[] {first.definition().allocatedResult(0).index()});
        assertFault(program);
    }

    @Test
    void theCheckerFindsADroppedCopyOnABackEdge() {
        Variable variable = builder.declare(Toy.shape(VECTOR, 1));
        builder.write(variable, compute());
        Block header = builder.beginLoop(List.of(variable));
        store(builder.read(variable));
        builder.write(variable, Constant.of16(7));
        builder.linkBack(header, List.of(variable));
        Program program = allocate();
        assertTrue(header.instructions().removeIf(Move.class::isInstance));
        assertFault(program);
    }

    @Test
    void aConstantIsMadeAgainAndNotStored() {
        Value constant = builder.copy(Toy.shape(VECTOR, 1), Constant.of16(5));
        store(constant);
        store(compute(), compute());
        store(constant);
        Program program = builder.finish();
        Liveness liveness = Spiller.spill(program, new Liveness(program), VECTOR, Toy.VECTOR_SLOTS, 2);
        assertEquals(2, liveness.demand(VECTOR));
        assertEquals(0, liveness.demand(Toy.VECTOR_SLOTS));
    }

    @Test
    void loadsIssueTogetherAsFarAsTheLimitAllows() {
        List<Instruction> loads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Value loaded = compute();
            ((Toy) loaded.definition()).latency = 100;
            loads.add(loaded.definition());
            store(loaded);
        }
        Program program = builder.finish();
        Liveness liveness = new Liveness(program);
        new Scheduler(program, liveness).hideLatency(new int[] {0, 1}, new int[] {0, 3});
        assertEquals(loads.subList(0, 3), program.blocks().get(0).instructions().subList(1, 4));
        assertEquals(3, liveness.demand(VECTOR));
    }

    @Test
    void definitionsSinkToTheirUsesUnderPressure() {
        List.of(compute(), compute(), compute(), compute()).forEach(this::store);
        Program program = builder.finish();
        Liveness liveness = new Liveness(program);
        new Scheduler(program, liveness).lowerDemand(VECTOR, new int[] {0, 2});
        assertEquals(1, liveness.demand(VECTOR));
        assertEquals(0, liveness.demand(SCALAR));
    }

    private Value compute(Operand... operands) {
        return builder.add(new Toy(List.of(builder.newValue(Toy.shape(VECTOR, 1))), List.of(operands)))
                .value();
    }

    private void store(Operand... operands) {
        builder.add(new Toy(List.of(), List.of(operands))).writes = Toy.MEMORY;
    }

    private Program allocate() {
        Program program = builder.finish();
        VectorParts.share(program);
        RegisterAllocator.allocate(program, new Liveness(program), ALLOWANCES);
        AllocationChecker.check(program, ALLOWANCES);
        return program;
    }

    private static List<String> moves(Program program) {
        return program.blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .filter(Move.class::isInstance)
                .map(Instruction::toString)
                .toList();
    }

    private static void assertFault(Program program) {
        Exception fault = assertThrows(IllegalStateException.class, () -> AllocationChecker.check(program, ALLOWANCES));
        assertTrue(fault.getMessage().contains("does not find"), fault.getMessage());
    }
}
