package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * Keeps a vector and its parts from being live at once, which would take copies, by reading the parts from the vector's
 * own registers.
 *
 * <pre>
 * before: v = collect a, b; sample v; add a, b
 * after:  v = collect a, b; sample v; add v[0], v[1]
 * </pre>
 */
public final class VectorParts {
    /** A collect that stands in for its parts holds all of them until the last one's last use. */
    private static final int WIDEST_COLLECT = 4;

    /** A value's place in another. */
    private record Alias(Value whole, int offset) {}

    /** Positions count instructions in layout order, from 1. */
    private final int[] lastUses;

    /** The last use that needs the value in registers of its own. */
    private final int[] lastOwnUses;

    private final @Nullable Alias[] aliases;
    private int position;

    private VectorParts(int values) {
        lastUses = new int[values];
        lastOwnUses = new int[values];
        aliases = new Alias[values];
    }

    /** Rewrites a program that has no dead code, once, before liveness analysis. */
    public static void share(Program program) {
        VectorParts pass = new VectorParts(program.valueCount());
        for (Block block : program.blocks()) {
            for (Instruction instruction : block.instructions()) {
                pass.survey(instruction, ++pass.position);
            }
        }
        for (Block block : program.blocks()) {
            block.phis().forEach(phi -> pass.survey(phi, Integer.MAX_VALUE));
        }
        pass.position = 0;
        program.blocks().forEach(pass::rewrite);
    }

    private void survey(Instruction instruction, int at) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                lastUses[value.id()] = at;
                if (!canNarrow(instruction, i)) {
                    lastOwnUses[value.id()] = at;
                }
            }
        }
    }

    private static boolean canNarrow(Instruction instruction, int operand) {
        return instruction instanceof Pseudo pseudo
                ? pseudo.kind() == Pseudo.Kind.COLLECT
                : operand != instruction.tiedOperand() && instruction.fixedOperand(operand) == Register.NONE;
    }

    private void rewrite(Block block) {
        int blockEnd = position + block.instructions().size();
        List<Instruction> kept = new ArrayList<>(block.instructions().size());
        for (Instruction instruction : block.instructions()) {
            position++;
            for (int i = 0; i < instruction.operandCount(); i++) {
                Alias alias = instruction.operand(i) instanceof Value value ? aliases[value.id()] : null;
                if (alias != null && canNarrow(instruction, i)) {
                    instruction.narrow(i, alias.whole(), alias.offset());
                }
            }
            if (Pseudo.is(instruction, Pseudo.Kind.COLLECT) && allPartsLiveOn(instruction, blockEnd)) {
                aliasOperands(instruction);
            }
            if (!Pseudo.is(instruction, Pseudo.Kind.SPLIT) || aliasResults(instruction)) {
                kept.add(instruction);
            }
        }
        block.setInstructions(kept);
    }

    /** Whether each part has more uses, all in this block and all able to read the vector. */
    private boolean allPartsLiveOn(Instruction collect, int blockEnd) {
        Value vector = collect.value();
        boolean liveOn = collect.operandCount() > 1 && vector.size() <= WIDEST_COLLECT;
        int offset = 0;
        for (int i = 0; liveOn && i < collect.operandCount(); i++) {
            liveOn = collect.operand(i) instanceof Value part
                    && !collect.isNarrowed(i)
                    && fitsIn(part, vector, offset)
                    && lastUses[part.id()] > position
                    && lastUses[part.id()] <= blockEnd
                    && lastOwnUses[part.id()] < position;
            offset += vector.file().units(collect.operandBits(i));
        }
        return liveOn;
    }

    private void aliasOperands(Instruction collect) {
        int offset = 0;
        for (int i = 0; i < collect.operandCount(); i++) {
            Value part = (Value) collect.operand(i);
            alias(part, collect.value(), offset);
            offset += part.size();
        }
    }

    /** Returns whether the split is still needed. One that ends its vector's life is free as it is. */
    private boolean aliasResults(Instruction split) {
        Value whole = (Value) split.operand(0);
        if (lastUses[whole.id()] == position) {
            return true;
        }
        boolean needed = false;
        int offset = 0;
        for (int i = 0; i < split.resultCount(); i++) {
            Value part = (Value) split.result(i);
            if (fitsIn(part, whole, offset) && lastOwnUses[part.id()] == 0) {
                alias(part, whole, offset);
            } else {
                needed |= lastUses[part.id()] != 0;
            }
            offset += part.size();
        }
        return needed;
    }

    private static boolean fitsIn(Value part, Value whole, int offset) {
        int alignment = part.registerClass().alignment();
        return part.fileIndex() == whole.fileIndex()
                && offset % alignment == 0
                && whole.registerClass().alignment() >= alignment;
    }

    private void alias(Value part, Value whole, int offset) {
        aliases[part.id()] = new Alias(whole, offset);
        lastUses[whole.id()] = Math.max(lastUses[whole.id()], lastUses[part.id()]);
    }
}
