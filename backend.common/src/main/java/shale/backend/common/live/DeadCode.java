package shale.backend.common.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Value;

/**
 * Removes the instructions and phis that no effect depends on, so that selection can fold an operand without asking
 * whether anything else uses it.
 *
 * <pre>
 * before: a = negate x; b = add -x, y; store b
 * after:  b = add -x, y; store b
 * </pre>
 */
public final class DeadCode {
    private final int flags;
    private final boolean[] needed;
    private final List<Instruction> pending = new ArrayList<>();

    /** For each reader of a flag, the instruction that set it. */
    private final Map<Instruction, Instruction> flagSources = new HashMap<>();

    private final Set<Instruction> neededForFlag = new HashSet<>();

    private DeadCode(Program program) {
        flags = program.machine().flags();
        needed = new boolean[program.valueCount()];
    }

    public static void remove(Program program) {
        DeadCode pass = new DeadCode(program);
        for (Block block : program.blocks()) {
            pass.findRoots(block);
        }
        pass.mark();
        for (Block block : program.blocks()) {
            block.phis().removeIf(pass::isDead);
            block.instructions().removeIf(pass::isDead);
        }
    }

    private void findRoots(Block block) {
        Instruction flagSource = null;
        for (Instruction instruction : block.instructions()) {
            if ((instruction.reads() & flags) != 0) {
                if (flagSource == null) {
                    throw new IllegalStateException(instruction + " reads a flag that " + block + " has not set");
                }
                flagSources.put(instruction, flagSource);
            }
            if ((instruction.writes() & flags) != 0) {
                flagSource = instruction;
            }
            if (hasEffect(instruction)) {
                pending.add(instruction);
            }
        }
    }

    private void mark() {
        while (!pending.isEmpty()) {
            Instruction instruction = pending.remove(pending.size() - 1);
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Value value && !needed[value.id()]) {
                    needed[value.id()] = true;
                    pending.add(value.definition());
                }
            }
            if ((instruction.reads() & flags) != 0) {
                Instruction source = flagSources.remove(instruction);
                if (source != null && neededForFlag.add(source)) {
                    pending.add(source);
                }
            }
        }
    }

    private boolean hasEffect(Instruction instruction) {
        return (instruction.writes() & ~flags) != 0
                || instruction.isTerminator()
                || Pseudo.is(instruction, Pseudo.Kind.INPUTS);
    }

    private boolean isDead(Instruction instruction) {
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value && needed[value.id()]) {
                return false;
            }
        }
        return !hasEffect(instruction) && ((instruction.writes() & flags) == 0 || !neededForFlag.contains(instruction));
    }
}
