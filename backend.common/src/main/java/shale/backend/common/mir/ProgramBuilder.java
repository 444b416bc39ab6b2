package shale.backend.common.mir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Builds a program block by block, in layout order. Values that differ by the way that control came are assigned to
 * {@link Variable}s, which are declared and released like a stack, so a join looks only at those of the constructs
 * around it.
 */
public class ProgramBuilder {
    private final Program program;
    private final List<Variable> variables = new ArrayList<>();

    /** The variables' values at the end of each block so far. Blocks share an array until one is assigned. */
    private final List<Operand[]> assignments = new ArrayList<>();

    private final List<Value> inputs = new ArrayList<>();
    private final List<Integer> inputRegisters = new ArrayList<>();
    private Operand[] current = {};
    private boolean currentIsShared;
    private Block block = new Block();
    private int loopDepth;
    private long position;

    public ProgramBuilder(Machine machine) {
        program = new Program(machine);
        block.setInstructions(new ArrayList<>(128));
        place(block);
    }

    /** Ends the building. */
    public final Program finish() {
        int[] registers = new int[inputs.size()];
        Arrays.setAll(registers, inputRegisters::get);
        program.blocks().get(0).instructions().add(0, Pseudo.inputs(inputs.toArray(new Result[0]), registers));
        return program;
    }

    /** The block that instructions are added to. */
    public final Block block() {
        return block;
    }

    /** Sets the source position of the instructions that follow. */
    public final void setPosition(long position) {
        this.position = position;
    }

    public final Value newValue(RegisterClass registerClass) {
        return program.newValue(registerClass);
    }

    /** A value that arrives in the given register, or with none, wherever the allocator likes. It can be made late. */
    public final Value input(RegisterClass registerClass, int register) {
        Value value = newValue(registerClass);
        // Stands in for the real instruction, so that every value has a definition while the program is built.
        Pseudo.inputs(new Result[] {value}, new int[] {register});
        inputs.add(value);
        inputRegisters.add(register);
        return value;
    }

    public final <T extends Instruction> T add(T instruction) {
        instruction.setPosition(position);
        block.instructions().add(instruction);
        return instruction;
    }

    /** Copies an operand into a new value. The source may be of another file, if the target can move between them. */
    public final Value copy(RegisterClass registerClass, Operand source) {
        return add(Pseudo.collect(newValue(registerClass), source)).value();
    }

    /** Joins parts, each rounded up to whole units, into one vector. The parts of a split give back its operand. */
    public final Value collect(RegisterClass registerClass, Operand... parts) {
        if (parts[0] instanceof Value first) {
            if (parts.length == 1 && first.registerClass().equals(registerClass)) {
                return first;
            }
            Instruction split = first.definition();
            if (Pseudo.is(split, Pseudo.Kind.SPLIT)
                    && split.operand(0) instanceof Value whole
                    && whole.registerClass().equals(registerClass)
                    && areResultsOf(split, parts)) {
                return whole;
            }
        }
        Operand[] operands = Arrays.copyOf(parts, parts.length, Operand[].class);
        return add(Pseudo.collect(newValue(registerClass), operands)).value();
    }

    /** Cuts a vector into equal parts. Parts that nothing uses cost nothing. */
    public final Value[] split(Value whole, RegisterClass part) {
        RegisterClass[] parts = new RegisterClass[whole.size() / part.size()];
        Arrays.fill(parts, part);
        return split(whole, parts);
    }

    /** Cuts a vector into parts whose sizes add up to its own. */
    public final Value[] split(Value whole, RegisterClass[] parts) {
        if (parts.length == 1 && parts[0].equals(whole.registerClass())) {
            return new Value[] {whole};
        }
        Value[] values = new Value[parts.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = newValue(parts[i]);
        }
        add(Pseudo.split(Arrays.copyOf(values, values.length, Result[].class), whole));
        return values;
    }

    private static boolean areResultsOf(Instruction split, Operand[] parts) {
        boolean same = split.resultCount() == parts.length;
        for (int i = 0; same && i < parts.length; i++) {
            same = split.result(i).equals(parts[i]);
        }
        return same;
    }

    /** Adds an edge from a block that has been begun. A join's edges are added in the layout order of their sources. */
    public final void link(Block from, Block to, Path path) {
        from.successors(path).add(to);
        to.predecessors(path).add(from);
    }

    /** Adds an edge on both paths. */
    public final void link(Block from, Block to) {
        link(from, to, Path.WAVE);
        link(from, to, Path.LANE);
    }

    /** Continues in a new block, once all its edges are in place, and gives it phis for the variables that need them. */
    public final void begin(Block next) {
        place(next);
        for (Variable variable : variables) {
            List<Block> predecessors = next.predecessors(variable.path());
            if (!predecessors.isEmpty()) {
                set(variable, join(variable, predecessors));
            }
        }
    }

    /** Continues in the header of a new loop. The variables that the loop may assign get phis. */
    public final Block beginLoop(List<Variable> carried) {
        Block header = new Block();
        link(block, header);
        loopDepth++;
        place(header);
        for (Variable variable : carried) {
            set(variable, addPhi(variable, read(variable)));
        }
        return header;
    }

    /** Ends the current block with the back edge of a loop, given the variables that it was begun with. */
    public final void linkBack(Block header, List<Variable> carried) {
        link(block, header);
        for (int i = 0; i < carried.size(); i++) {
            header.phis().get(i).addPhiOperand(read(carried.get(i)));
        }
    }

    /** Says that the blocks to come are outside the innermost loop. */
    public final void endLoop() {
        loopDepth--;
    }

    /** Declares a variable, which starts undefined. */
    public final Variable declare(RegisterClass registerClass) {
        Variable variable = new Variable(variables.size(), registerClass);
        variables.add(variable);
        set(variable, new Undefined(registerClass.bits()));
        return variable;
    }

    /** Releases the variables that were declared last. */
    public final void release(int count) {
        variables.subList(variables.size() - count, variables.size()).clear();
    }

    public final Operand read(Variable variable) {
        return current[variable.slot()];
    }

    /** Assigns a variable. A register of another class is copied here, while it still holds what this path sees. */
    public final void write(Variable variable, Operand operand) {
        set(variable, operand instanceof Result ? collect(variable.registerClass(), operand) : operand);
    }

    private void place(Block next) {
        next.place(program.blocks().size(), loopDepth);
        program.blocks().add(next);
        assignments.add(current);
        currentIsShared = true;
        block = next;
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut: an equal operand may be stored again.
    private void set(Variable variable, Operand operand) {
        int slot = variable.slot();
        if (slot < current.length && current[slot] == operand) {
            return;
        }
        if (currentIsShared || slot >= current.length) {
            current = Arrays.copyOf(current, slot < current.length ? current.length : 2 * slot + 4);
            assignments.set(block.index(), current);
            currentIsShared = false;
        }
        current[slot] = operand;
    }

    private Operand join(Variable variable, List<Block> predecessors) {
        Operand first = assigned(variable, predecessors.get(0));
        for (int i = 1; i < predecessors.size(); i++) {
            if (!assigned(variable, predecessors.get(i)).equals(first)) {
                Operand[] operands = new Operand[predecessors.size()];
                Arrays.setAll(operands, edge -> assigned(variable, predecessors.get(edge)));
                return addPhi(variable, operands);
            }
        }
        return first;
    }

    private Operand assigned(Variable variable, Block predecessor) {
        return assignments.get(predecessor.index())[variable.slot()];
    }

    private Value addPhi(Variable variable, Operand... operands) {
        Pseudo phi = Pseudo.phi(newValue(variable.registerClass()), operands);
        phi.setPosition(position);
        block.phis().add(phi);
        return phi.value();
    }
}
