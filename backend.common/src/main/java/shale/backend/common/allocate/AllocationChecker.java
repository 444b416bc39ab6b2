package shale.backend.common.allocate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;

/**
 * Proves an allocation right by running it on symbols. Every unit that an instruction or a phi defines gets a symbol,
 * moves carry symbols between registers, and a join keeps those on which its edges agree. Each operand must then find
 * its own symbols in its registers. It uses no liveness information, and nothing else of the allocator.
 */
public final class AllocationChecker {
    /** What a register holds when nothing is known of it, and what a value consists of where any bits will do. */
    private static final int UNKNOWN = 0;

    private final Program program;
    private final List<Allowance> allowances;
    private final int[][] symbols;
    private final Map<Constant, Integer> constantSymbols = new HashMap<>();
    private final int[][][] exits;
    private int symbolCount;
    private int[][] state = {};

    private AllocationChecker(Program program, List<Allowance> allowances) {
        this.program = program;
        this.allowances = allowances;
        symbols = new int[program.valueCount()][];
        exits = new int[program.blocks().size()][][];
    }

    /** Throws an {@link IllegalStateException} that names the first fault. */
    public static void check(Program program, List<Allowance> allowances) {
        AllocationChecker checker = new AllocationChecker(program, allowances);
        for (Block block : program.blocks()) {
            block.phis().forEach(checker::name);
            block.instructions().forEach(checker::name);
        }
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : program.blocks()) {
                changed |= checker.run(block);
            }
        }
    }

    /** Gives symbols to an instruction's results. Those of a collect or a split are its operands'. */
    private void name(Instruction instruction) {
        boolean renames = renames(instruction);
        int[] incoming = {};
        for (int i = 0; renames && i < instruction.operandCount(); i++) {
            int[] part = symbolsRead(instruction, i, instruction.value().file());
            incoming = Arrays.copyOf(incoming, incoming.length + part.length);
            System.arraycopy(part, 0, incoming, incoming.length - part.length, part.length);
        }
        int unit = 0;
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value) {
                require(symbols[value.id()] == null, instruction, "defines " + value + " again");
                symbols[value.id()] = new int[value.size()];
                for (int part = 0; part < value.size(); part++, unit++) {
                    symbols[value.id()][part] = renames && unit < incoming.length ? incoming[unit] : ++symbolCount;
                }
            }
        }
        require(!renames || unit == incoming.length, instruction, "has operands and results of different sizes");
    }

    private static boolean renames(Instruction instruction) {
        return Pseudo.is(instruction, Pseudo.Kind.COLLECT) || Pseudo.is(instruction, Pseudo.Kind.SPLIT);
    }

    private int[] symbolsRead(Instruction instruction, int operand, RegisterFile file) {
        int offset = instruction.operandOffset(operand);
        int[] whole = symbolsOf(instruction.operand(operand), file);
        return Arrays.copyOfRange(whole, offset, offset + file.units(instruction.operandBits(operand)));
    }

    private int[] symbolsOf(Operand operand, RegisterFile file) {
        if (operand instanceof Value value) {
            require(symbols[value.id()] != null, value.definition(), "does not come before its uses");
            return symbols[value.id()];
        }
        int[] parts = new int[file.units(operand.bits())];
        for (int unit = 0; unit < parts.length; unit++) {
            if (operand instanceof Constant constant) {
                Constant part = constant.slice(unit * file.unitBits(), file.unitBits());
                parts[unit] = constantSymbols.computeIfAbsent(part, key -> ++symbolCount);
            }
        }
        return parts;
    }

    /** Returns whether the block ends in another state than it did before. */
    private boolean run(Block block) {
        state = new int[allowances.size()][];
        for (RegisterFile file : program.machine().files()) {
            state[file.index()] = enter(block, file);
        }
        for (Pseudo phi : block.phis()) {
            write(phi, 0);
        }
        block.instructions().forEach(this::execute);
        for (Path path : Path.values()) {
            for (Block successor : block.successors(path)) {
                for (Pseudo phi : successor.phis()) {
                    if (phi.value().path() == path) {
                        int edge = successor.predecessorIndex(path, block);
                        expect(
                                phi,
                                phi.allocatedResult(0),
                                symbolsRead(phi, edge, phi.value().file()));
                    }
                }
            }
        }
        boolean changed = !Arrays.deepEquals(state, exits[block.index()]);
        exits[block.index()] = state;
        return changed;
    }

    private int[] enter(Block block, RegisterFile file) {
        int[] units = null;
        for (Block predecessor : block.predecessors(file.path())) {
            int[][] exit = exits[predecessor.index()];
            if (exit != null && units == null) {
                units = exit[file.index()].clone();
            } else if (exit != null && units != null) {
                for (int unit = 0; unit < units.length; unit++) {
                    units[unit] = units[unit] == exit[file.index()][unit] ? units[unit] : UNKNOWN;
                }
            }
        }
        return units != null ? units : new int[allowances.get(file.index()).extent()];
    }

    private void execute(Instruction instruction) {
        if (instruction instanceof Move move) {
            execute(move);
        } else if (renames(instruction)) {
            for (int i = 0; i < instruction.resultCount(); i++) {
                if (instruction.allocatedResult(i).index() != Register.NONE) {
                    checkPlace(instruction, i);
                    expect(instruction, instruction.allocatedResult(i), symbols[((Value) instruction.result(i)).id()]);
                }
            }
        } else {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Value value) {
                    expect(
                            instruction,
                            (Register) instruction.allocatedOperand(i),
                            symbolsRead(instruction, i, value.file()));
                    checkConstraints(instruction, i);
                }
            }
            for (int i = 0; i < instruction.resultCount(); i++) {
                if (instruction.result(i) instanceof Value) {
                    write(instruction, i);
                }
            }
        }
    }

    private void execute(Move move) {
        Register target = move.target();
        int[] units = state[target.fileIndex()];
        if (move.source() instanceof Register source) {
            require(!source.overlaps(target), move, "overlaps itself");
            int[] sourceUnits = state[source.fileIndex()];
            for (int unit = 0; unit < target.size(); unit++) {
                int old = units[target.index() + unit];
                units[target.index() + unit] = sourceUnits[source.index() + unit];
                if (move.isSwap()) {
                    sourceUnits[source.index() + unit] = old;
                }
            }
        } else {
            System.arraycopy(symbolsOf(move.source(), target.file()), 0, units, target.index(), target.size());
        }
    }

    private static void checkConstraints(Instruction instruction, int operand) {
        Register register = (Register) instruction.allocatedOperand(operand);
        int fixed = instruction.fixedOperand(operand);
        int alignment = ((Value) instruction.operand(operand)).registerClass().alignment();
        int start = register.index() - instruction.operandOffset(operand);
        require(start % alignment == 0, instruction, "has a misaligned operand");
        require(fixed == Register.NONE || fixed == register.index(), instruction, "misses a fixed operand");
        if (operand == instruction.tiedOperand()) {
            require(register.equals(instruction.allocatedResult(0)), instruction, "misses its tied operand");
        } else if (instruction.isEarlyClobber()) {
            for (int i = instruction.tiedOperand() == Instruction.NO_OPERAND ? 0 : 1;
                    i < instruction.resultCount();
                    i++) {
                require(!register.overlaps(instruction.allocatedResult(i)), instruction, "clobbers an operand early");
            }
        }
    }

    private void checkPlace(Instruction instruction, int result) {
        Register register = instruction.allocatedResult(result);
        int fixed = instruction.fixedResult(result);
        int alignment = ((Value) instruction.result(result)).registerClass().alignment();
        boolean general = register.index() + register.size()
                <= allowances.get(register.fileIndex()).capacity();
        require(register.index() % alignment == 0, instruction, "has a misaligned result");
        require(
                fixed == Register.NONE
                        ? general || register.index() == instruction.preferredResult(result)
                        : fixed == register.index(),
                instruction,
                "has a result where it may not be");
    }

    private void write(Instruction instruction, int result) {
        checkPlace(instruction, result);
        Register register = instruction.allocatedResult(result);
        for (int i = 0; i < result; i++) {
            require(!register.overlaps(instruction.allocatedResult(i)), instruction, "has overlapping results");
        }
        int[] written = symbolsOf(instruction.result(result), register.file());
        System.arraycopy(written, 0, state[register.fileIndex()], register.index(), written.length);
    }

    private void expect(Instruction instruction, Register register, int[] expected) {
        for (int unit = 0; unit < expected.length; unit++) {
            if (expected[unit] != UNKNOWN && expected[unit] != state[register.fileIndex()][register.index() + unit]) {
                throw fault(instruction, "does not find its bits in " + register);
            }
        }
    }

    private static void require(boolean condition, Instruction instruction, String fault) {
        if (!condition) {
            throw fault(instruction, fault);
        }
    }

    private static IllegalStateException fault(Instruction instruction, String fault) {
        return new IllegalStateException("register allocation is wrong: '" + instruction + "' " + fault);
    }
}
