package shale.backend.common.spill;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.live.DeadCode;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;

/**
 * Lowers the demand on one file by evicting the values whose next use is farthest. An evicted value is stored once,
 * where it is defined, and crosses between blocks only in its slot, so the program stays in SSA form without new phis.
 * A constant has no slot and is made again. One walk finds what must be evicted, and a second rewrites.
 *
 * <pre>
 * before: a = load; ...; use a
 * after:  a = load; slot = collect a; ...; b = collect slot; use b
 * </pre>
 */
public final class Spiller {
    private final Program program;
    private final Liveness liveness;
    private final RegisterFile file;
    private final RegisterFile slotFile;
    private final int limit;
    private final NextUses uses;

    /** The values that are in registers, under their original names. */
    private final Residents resident;

    /** For each evicted value, the slot or the constant that it comes back from. */
    private final @Nullable Operand[] homes;

    /** For each evicted value that is resident, the name that it has now. */
    private final Value[] names;

    private boolean rewriting;
    private List<Instruction> output = new ArrayList<>();

    private Spiller(Program program, Liveness liveness, RegisterFile file, RegisterFile slotFile, int limit) {
        this.program = program;
        this.liveness = liveness;
        this.file = file;
        this.slotFile = slotFile;
        this.limit = limit;
        uses = new NextUses(program, liveness);
        resident = new Residents(program);
        homes = new Operand[program.valueCount()];
        names = new Value[program.valueCount()];
    }

    /**
     * Spills until demand is within the limit, except at instructions whose own operands or results need more.
     *
     * @param slotFile a file on the same path, which the target can copy to and from
     * @return the liveness of the changed program
     */
    public static Liveness spill(
            Program program, Liveness liveness, RegisterFile file, RegisterFile slotFile, int limit) {
        if (liveness.demand(file) <= limit) {
            return liveness;
        }
        Spiller spiller = new Spiller(program, liveness, file, slotFile, limit);
        program.blocks().forEach(spiller::walk);
        spiller.rewriting = true;
        program.blocks().forEach(spiller::walk);
        for (Block block : program.blocks()) {
            block.phis().forEach(spiller::rewritePhi);
        }
        DeadCode.remove(program);
        return new Liveness(program);
    }

    private void walk(Block block) {
        uses.enter(block);
        resident.clear();
        liveness.liveIn(block).forEach(this::admitUnlessEvicted);
        block.phis().forEach(phi -> admitUnlessEvicted(phi.value()));
        makeRoom(0, NextUses.BEFORE_BLOCK);
        output = new ArrayList<>();
        List<Instruction> instructions = block.instructions();
        for (int i = 0; i < instructions.size(); i++) {
            step(instructions.get(i), i);
        }
        if (rewriting) {
            block.setInstructions(output);
        }
    }

    private void admitUnlessEvicted(Value value) {
        if (isOurs(value) && homes[value.id()] == null) {
            resident.add(value);
        }
    }

    private boolean isOurs(Value value) {
        return value.fileIndex() == file.index();
    }

    private void step(Instruction instruction, int index) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value && isOurs(value) && resident.add(value)) {
                reload(value, instruction);
            }
        }
        makeRoom(resultUnits(instruction, Liveness.earlyResults(instruction)), index);
        uses.pass(instruction);
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value && isOurs(value)) {
                releaseIfDone(value);
                if (rewriting && homes[value.id()] != null) {
                    instruction.setOperand(i, names[value.id()]);
                }
            }
        }
        makeRoom(resultUnits(instruction, instruction.resultCount()), index);
        output.add(instruction);
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value && isOurs(value)) {
                resident.add(value);
                names[value.id()] = value;
                if (rewriting && homes[value.id()] instanceof Value slot) {
                    addCopy(slot, value, instruction);
                }
                releaseIfDone(value);
            }
        }
    }

    private void reload(Value value, Instruction user) {
        Operand home = homes[value.id()];
        if (rewriting && home != null) {
            names[value.id()] = program.newValue(value.registerClass());
            addCopy(names[value.id()], home, user);
        }
    }

    private void addCopy(Value target, Operand source, Instruction neighbour) {
        Pseudo copy = Pseudo.collect(target, source);
        copy.setPosition(neighbour.position());
        output.add(copy);
    }

    private void releaseIfDone(Value value) {
        if (!uses.isUsedInBlock(value) && (homes[value.id()] != null || !uses.isLiveOut(value))) {
            resident.remove(value);
        }
    }

    private int resultUnits(Instruction instruction, int count) {
        int units = 0;
        for (int i = 0; i < count; i++) {
            units += instruction.result(i) instanceof Value value && isOurs(value) ? value.size() : 0;
        }
        return units;
    }

    /** Evicts values that the instruction at this index does not read. */
    private void makeRoom(int units, int index) {
        while (resident.units() + units > limit) {
            Value victim = farthest(index);
            if (victim == null) {
                return;
            }
            resident.remove(victim);
            if (homes[victim.id()] == null) {
                Constant constant = constant(victim);
                int alignment = Math.min(victim.registerClass().alignment(), slotFile.registerUnits());
                homes[victim.id()] = constant != null
                        ? constant
                        : program.newValue(new RegisterClass(slotFile, victim.size(), alignment));
            }
        }
    }

    private @Nullable Value farthest(int index) {
        Value victim = null;
        long farthest = 0;
        for (Value value : resident.members()) {
            boolean evicted = homes[value.id()] != null;
            // What needs no further store is half the price.
            long distance = uses.distance(value, index) * (evicted || constant(value) != null ? 2 : 1);
            if (distance > farthest && (evicted || !rewriting)) {
                victim = value;
                farthest = distance;
            }
        }
        return victim;
    }

    private static @Nullable Constant constant(Value value) {
        Instruction definition = value.definition();
        return Pseudo.is(definition, Pseudo.Kind.COLLECT)
                        && definition.operandCount() == 1
                        && definition.operand(0) instanceof Constant constant
                ? constant
                : null;
    }

    private void rewritePhi(Pseudo phi) {
        for (int i = 0; i < phi.operandCount(); i++) {
            Operand home = phi.operand(i) instanceof Value value ? homes[value.id()] : null;
            if (home != null) {
                phi.setOperand(i, home);
            }
        }
        if (homes[phi.value().id()] instanceof Value slot) {
            phi.setResult(0, slot);
        }
    }
}
