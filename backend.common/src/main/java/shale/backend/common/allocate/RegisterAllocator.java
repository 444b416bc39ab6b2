package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * Gives every operand and result its registers, in one walk over the blocks. In SSA form a free unit always exists once
 * demand is within the capacity; where the free units are scattered, other values are moved. The first edge into a
 * block decides where its values are, and later edges copy theirs into place.
 *
 * <pre>
 * before: c = collect a, b; store c
 * after:  move r1, r7; c@0 = collect a, b; store c@0
 * </pre>
 */
public final class RegisterAllocator {
    private static final Path[] PATHS = Path.values();

    private final Liveness liveness;
    private final Assignment assignment;
    private final Chooser chooser;
    private final ParallelCopy copy;
    private final Repacker.Step step = new Repacker.Step();

    /** For each block, the register of each value that is live into it. */
    private final int[][] entries;

    private List<Instruction> output = new ArrayList<>();

    private RegisterAllocator(Program program, Liveness liveness, List<Allowance> allowances) {
        this.liveness = liveness;
        assignment = new Assignment(program, allowances);
        chooser = new Chooser(program, assignment, new Affinities(program, liveness));
        copy = new ParallelCopy(allowances);
        entries = new int[program.blocks().size()][];
        for (Block block : program.blocks()) {
            entries[block.index()] = new int[liveness.liveIn(block).size()];
        }
    }

    /**
     * Allocates a program, and adds the moves that its pseudo-instructions and phis stand for.
     *
     * @param allowances one for each of the machine's files
     * @return how many general units of each file are used
     */
    public static int[] allocate(Program program, Liveness liveness, List<Allowance> allowances) {
        RegisterAllocator allocator = new RegisterAllocator(program, liveness, allowances);
        for (Block block : program.blocks()) {
            allocator.allocate(block);
        }
        return allocator.assignment.highWaters();
    }

    private void allocate(Block block) {
        assignment.clear();
        List<Value> liveIn = liveness.liveIn(block);
        for (int i = 0; i < liveIn.size(); i++) {
            assignment.place(liveIn.get(i), entries[block.index()][i]);
        }
        for (Pseudo phi : block.phis()) {
            assignment.place(phi.value(), phi.allocatedResult(0).index());
        }
        output = new ArrayList<>(block.instructions().size() + 4);
        long position = 0;
        for (Instruction instruction : block.instructions()) {
            chooser.advance();
            allocate(instruction);
            position = instruction.position();
        }
        chooser.advance();
        for (Path path : PATHS) {
            for (Block successor : block.successors(path)) {
                leave(block, successor, path);
            }
        }
        copy.emit(output, position);
        block.setInstructions(output);
    }

    private void allocate(Instruction instruction) {
        step.clear();
        vacateFixedRegisters(instruction);
        int tied = instruction.tiedOperand();
        boolean copiesTied = Liveness.copiesTiedOperand(instruction);
        int first = tied == Instruction.NO_OPERAND || copiesTied ? 0 : 1;
        int late = Math.max(first, Liveness.earlyResults(instruction));
        placeResults(instruction, first, late, step.earlyResults);
        freeDyingOperands(instruction, first == 1 ? tied : Instruction.NO_OPERAND);
        placeResults(instruction, late, instruction.resultCount(), step.lateResults);
        if (first == 1) {
            assignment.place(instruction.value(), assignment.register((Value) instruction.operand(tied)));
        }
        instruction.setRegisters(connect(instruction, tied));
        assignment.flushMoves(copy);
        copy.emit(output, instruction.position());
        output.add(instruction);
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.isUnused(i) && needsRegisters(instruction, i)) {
                assignment.free((Value) instruction.result(i));
            }
        }
    }

    private static boolean needsRegisters(Instruction instruction, int result) {
        return instruction.result(result) instanceof Value
                && !(instruction.isUnused(result) && Pseudo.is(instruction, Pseudo.Kind.SPLIT));
    }

    private void vacateFixedRegisters(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            int fixed = instruction.fixedOperand(i);
            if (fixed != Register.NONE
                    && instruction.operand(i) instanceof Value value
                    && assignment.register(value) != fixed) {
                evict(value, fixed);
            }
        }
        int tied = instruction.tiedOperand();
        if (tied != Instruction.NO_OPERAND
                && instruction.operand(tied) instanceof Value value
                && assignment.bank(value).isSpecial(assignment.register(value))) {
            evict(value, assignment.register(value));
        }
        for (int i = 0; i < instruction.resultCount(); i++) {
            int fixed = instruction.fixedResult(i);
            if (fixed != Register.NONE
                    && instruction.result(i) instanceof Value value
                    && !diesIn(instruction, value, fixed)) {
                evict(value, fixed);
            }
        }
    }

    /** Whether the registers that a result is fixed to hold just an operand that the result may overwrite. */
    private boolean diesIn(Instruction instruction, Value result, int register) {
        Value occupant = assignment.bank(result).occupant(register);
        for (int i = 0; occupant != null && i < instruction.operandCount(); i++) {
            if (occupant.equals(instruction.operand(i))) {
                return instruction.isLastUse(i) && occupant.size() >= result.size() && !instruction.isEarlyClobber();
            }
        }
        return false;
    }

    private void evict(Value claimant, int register) {
        Bank bank = assignment.bank(claimant);
        for (int unit = register; unit < register + claimant.size(); unit++) {
            Value occupant = bank.occupant(unit);
            if (occupant != null) {
                int refuge = orMakeRoom(bank.bestFit(occupant.registerClass()), occupant);
                assignment.free(occupant);
                assignment.move(occupant, refuge);
                assignment.place(occupant, refuge);
            }
        }
    }

    private void freeDyingOperands(Instruction instruction, int kept) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.isLastUse(i) && i != kept) {
                Value value = (Value) instruction.operand(i);
                assignment.free(value);
                chooser.noteDeath(value);
                // A pseudo-instruction reads its operands in the same parallel copy that makes room for its results.
                if (!(instruction instanceof Pseudo)) {
                    step.dying.add(value);
                }
            }
        }
    }

    private void placeResults(Instruction instruction, int from, int to, List<Value> placed) {
        for (int i = from; i < to; i++) {
            if (needsRegisters(instruction, i)) {
                Value value = (Value) instruction.result(i);
                int register = instruction.fixedResult(i);
                if (register == Register.NONE) {
                    register = orMakeRoom(chooser.forResult(instruction, i), value);
                } else if (!assignment.bank(value).isSpecial(register)) {
                    assignment.bank(value).raiseLimit(register + value.size());
                }
                assignment.place(value, register);
                placed.add(value);
            }
        }
    }

    private int orMakeRoom(int register, Value value) {
        int found =
                register != Register.NONE ? register : assignment.bank(value).fitBeyondLimit(value.registerClass());
        return found != Register.NONE ? found : Repacker.makeRoom(assignment, step, value);
    }

    /** Lists an instruction's registers, and adds the copies that bring its operands to them. */
    private int[] connect(Instruction instruction, int tied) {
        int results = instruction.resultCount();
        int[] registers = new int[results + instruction.operandCount()];
        for (int i = 0; i < results; i++) {
            registers[i] = instruction.result(i) instanceof Value value ? assignment.register(value) : Register.NONE;
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                int required = i == tied ? registers[0] : instruction.fixedOperand(i);
                registers[results + i] = required == Register.NONE ? assignment.register(value) : required;
                if (registers[results + i] != assignment.register(value)) {
                    copy.add(value.file(), required, assignment.source(value));
                }
            }
        }
        if (Pseudo.is(instruction, Pseudo.Kind.COLLECT)) {
            connectCollect(instruction);
        } else if (Pseudo.is(instruction, Pseudo.Kind.SPLIT)) {
            connectSplit(instruction);
        }
        return registers;
    }

    private void connectCollect(Instruction collect) {
        Value vector = collect.value();
        int unit = assignment.register(vector);
        for (int i = 0; i < collect.operandCount(); i++) {
            Operand part = collect.operand(i) instanceof Value value
                    ? collect.operandAt(i, assignment.source(value).index())
                    : collect.operand(i);
            copy.add(vector.file(), unit, part);
            unit += vector.file().units(collect.operandBits(i));
        }
    }

    private void connectSplit(Instruction split) {
        Register whole = assignment.source((Value) split.operand(0));
        int unit = whole.index();
        for (int i = 0; i < split.resultCount(); i++) {
            Value part = (Value) split.result(i);
            if (!split.isUnused(i)) {
                copy.add(part.file(), assignment.register(part), new Register(whole.file(), unit, part.size()));
            }
            unit += part.size();
        }
    }

    private Operand source(Operand operand) {
        return operand instanceof Value value ? assignment.source(value) : operand;
    }

    private void leave(Block block, Block successor, Path path) {
        int edge = successor.predecessorIndex(path, block);
        if (edge == 0 && !successor.phis().isEmpty()) {
            placePhis(successor, path);
        }
        for (Pseudo phi : successor.phis()) {
            if (phi.value().path() == path) {
                copy.add(phi.value().file(), phi.allocatedResult(0).index(), source(phi.operand(edge)));
            }
        }
        List<Value> liveIn = liveness.liveIn(successor);
        int[] entry = entries[successor.index()];
        for (int i = 0; i < entry.length; i++) {
            Value value = liveIn.get(i);
            if (value.path() == path && edge == 0) {
                entry[i] = assignment.register(value);
            } else if (value.path() == path && entry[i] != assignment.register(value)) {
                copy.add(value.file(), entry[i], assignment.source(value));
            }
        }
        assignment.flushMoves(copy);
    }

    /** Places a block's phis among the values that are live into it. Those that can save a copy choose first. */
    private void placePhis(Block block, Path path) {
        step.clear();
        assignment.clear();
        for (Value value : liveness.liveIn(block)) {
            if (value.path() == path) {
                assignment.place(value, assignment.register(value));
            }
        }
        List<Pseudo> unrelated = new ArrayList<>();
        for (Pseudo phi : block.phis()) {
            if (phi.value().path() == path) {
                int register = chooser.forPhi(phi);
                if (register == Register.NONE) {
                    unrelated.add(phi);
                } else {
                    placePhi(phi, register);
                }
            }
        }
        for (Pseudo phi : unrelated) {
            placePhi(phi, orMakeRoom(chooser.forUnrelatedPhi(phi), phi.value()));
        }
        for (Value value : step.lateResults) {
            value.definition().setRegisters(new int[] {assignment.register(value)});
            chooser.settle((Pseudo) value.definition());
        }
    }

    private void placePhi(Pseudo phi, int register) {
        assignment.place(phi.value(), register);
        step.lateResults.add(phi.value());
    }
}
