package shale.backend.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Result;
import shale.backend.common.mir.Value;

/** Runs a {@link Toy} program for one lane of a wave, on its values or on its registers. Branches go at random. */
final class Execution {
    private final boolean allocated;
    private final Map<Value, List<Integer>> values = new HashMap<>();
    private final int[][] registers = new int[Toy.MACHINE.files().size()][4096];
    private final List<Integer> stores = new ArrayList<>();
    private boolean laneActive = true;
    private int flag;

    private Execution(boolean allocated) {
        this.allocated = allocated;
    }

    /** A hash of each store that the lane makes. */
    static List<Integer> stores(Program program, boolean allocated, long seed) {
        Execution execution = new Execution(allocated);
        Random random = new Random(seed);
        Block block = program.blocks().get(0);
        Block laneNext = block;
        Block[] previous = new Block[2];
        while (block != null) {
            execution.laneActive = block.equals(laneNext);
            execution.run(block, previous);
            int choice = random.nextInt(2);
            previous[Path.WAVE.ordinal()] = block;
            if (execution.laneActive) {
                previous[Path.LANE.ordinal()] = block;
                laneNext = successor(block, Path.LANE, choice);
            }
            block = successor(block, Path.WAVE, choice);
        }
        return execution.stores;
    }

    private static Block successor(Block block, Path path, int choice) {
        List<Block> successors = block.successors(path);
        return successors.isEmpty() ? null : successors.get(choice % successors.size());
    }

    private void run(Block block, Block[] previous) {
        Map<Value, List<Integer>> arriving = new HashMap<>();
        for (Pseudo phi : block.phis()) {
            Path path = phi.value().path();
            if (!allocated && (path == Path.WAVE || laneActive)) {
                arriving.put(
                        phi.value(), read(phi.operand(block.predecessors(path).indexOf(previous[path.ordinal()]))));
            }
        }
        values.putAll(arriving);
        block.instructions().forEach(this::execute);
    }

    private void execute(Instruction instruction) {
        if (instruction instanceof Move move) {
            List<Integer> old = read(move.target());
            write(move.target(), read(move.source()));
            if (move.isSwap()) {
                write((Register) move.source(), old);
            }
        } else if (instruction instanceof Toy toy) {
            int hash = inputs(toy).hashCode() * 31 + toy.salt + ((toy.reads & Toy.FLAG) != 0 ? flag : 0);
            hash += (toy.reads & Toy.MEMORY) != 0 ? stores.size() : 0;
            flag = (toy.writes & Toy.FLAG) != 0 ? hash : flag;
            if ((toy.writes & Toy.MEMORY) != 0 && laneActive) {
                stores.add(hash);
            }
            distribute(toy, new Random(hash).ints(16, 0, 1 << 16).boxed().toList());
        } else if (Pseudo.is(instruction, Pseudo.Kind.INPUTS)) {
            distribute(instruction, List.of(11, 12, 13));
        } else if (!allocated) {
            distribute(instruction, inputs(instruction));
        }
    }

    private List<Integer> inputs(Instruction instruction) {
        List<Integer> units = new ArrayList<>();
        for (int i = 0; i < instruction.operandCount(); i++) {
            units.addAll(read(allocated ? instruction.allocatedOperand(i) : instruction.operand(i)));
        }
        return units;
    }

    private void distribute(Instruction instruction, List<Integer> units) {
        int unit = 0;
        for (int i = 0; i < instruction.resultCount(); i++) {
            Result result = allocated ? instruction.allocatedResult(i) : instruction.result(i);
            write(result, units.subList(unit, unit + result.size()));
            unit += result.size();
        }
    }

    private List<Integer> read(Operand operand) {
        List<Integer> units = new ArrayList<>();
        for (int unit = 0; unit < Toy.SCALAR.units(operand.bits()); unit++) {
            if (operand instanceof Register register) {
                units.add(registers[register.file().index()][register.index() + unit]);
            } else if (operand instanceof Constant constant) {
                units.add((int) constant.slice(unit * 16, 16).value());
            } else {
                units.add(values.containsKey(operand) ? values.get(operand).get(unit) : 0);
            }
        }
        return units;
    }

    private void write(Result result, List<Integer> units) {
        if (result.file().path() == Path.LANE && !laneActive) {
            return;
        }
        if (result instanceof Register register) {
            for (int unit = 0; unit < register.size(); unit++) {
                registers[register.file().index()][register.index() + unit] = units.get(unit);
            }
        } else {
            values.put((Value) result, units);
        }
    }
}
