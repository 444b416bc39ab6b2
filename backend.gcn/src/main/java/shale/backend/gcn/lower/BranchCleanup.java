package shale.backend.gcn.lower;

import static shale.isa.gcn.Operands.EXEC;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Trait;

/**
 * Removes the control flow that turned out to guard nothing, now that all copies are known. It goes from the last block
 * to the first, so that inner constructs collapse before those around them.
 *
 * <pre>
 * before: v_cmp_lt vcc, a, b; s_and_saveexec t, vcc; s_cbranch_execz L; L: s_andn2 exec, t, exec
 * after:  v_cmpx_ge vcc, a, b
 * </pre>
 */
public final class BranchCleanup {
    /** Running this much with no lanes costs about as much as the branch that would skip it. */
    private static final int SKIP_BUDGET = 12;

    private static final int MEMORY_COST = 6;

    /** Joining is only for the sake of short patterns. Long blocks would be copied over and over. */
    private static final int JOIN_LIMIT = 32;

    private final List<CodeBlock> blocks;

    /** For each block, a later one before which all are unreferenced. */
    private final int[] following;

    private BranchCleanup(List<CodeBlock> blocks) {
        this.blocks = blocks;
        following = new int[blocks.size()];
    }

    /** Leaves the blocks that are no longer needed without references. */
    public static void run(List<CodeBlock> blocks) {
        blocks.get(0).references++;
        for (CodeBlock block : blocks) {
            refer(block.taken);
            refer(block.next);
        }
        BranchCleanup cleanup = new BranchCleanup(blocks);
        for (int i = blocks.size() - 1; i >= 0; i--) {
            cleanup.following[i] = i + 1;
            cleanup.simplify(blocks.get(i));
        }
    }

    private void simplify(CodeBlock block) {
        block.taken = thread(block, block.taken);
        block.next = thread(block, block.next);
        CodeBlock next = block.next;
        if (next != null && block.taken != null && (next.equals(block.taken) || skipsLittle(block, next))) {
            block.removeLast();
            release(block.taken);
            block.taken = null;
        }
        while (block.taken == null && block.next != null) {
            removeOverwrittenExec(block, block.next);
            if (!join(block, block.next)) {
                break;
            }
        }
    }

    private static @Nullable CodeBlock thread(CodeBlock from, @Nullable CodeBlock target) {
        if (target == null || target.index <= from.index || !target.lines().isEmpty()) {
            return target;
        }
        CodeBlock beyond = target.next;
        refer(beyond);
        release(target);
        return beyond;
    }

    private static void refer(@Nullable CodeBlock block) {
        if (block != null) {
            block.references++;
        }
    }

    /** Only empty blocks lose their last reference, and those lead to one that has been referred to instead. */
    private static void release(CodeBlock block) {
        if (--block.references == 0 && block.next != null) {
            block.next.references--;
        }
    }

    private static boolean skipsLittle(CodeBlock block, CodeBlock skipped) {
        if (block.last().opcode() != Opcode.S_CBRANCH_EXECZ
                || skipped.index <= block.index
                || skipped.taken != null
                || skipped.next == null
                || skipped.next.index <= skipped.index
                || !skipped.next.equals(block.taken)) {
            return false;
        }
        int cost = 0;
        for (int i = 0; i < skipped.lines().size() && cost <= SKIP_BUDGET; i++) {
            cost += costWithoutLanes(skipped.lines().get(i).opcode());
        }
        return cost <= SKIP_BUDGET;
    }

    /** Scalar loads could fault, and lane reads would find no lane, so they count as too costly. */
    private static int costWithoutLanes(Opcode opcode) {
        Format format = opcode.format();
        if (format.isVectorMemory() || format == Format.DS) {
            return MEMORY_COST;
        }
        boolean harmless = (format.isVectorAlu() && !opcode.has(Trait.SCALAR_RESULT))
                || (format.isScalarAlu() && format != Format.SOPP);
        return harmless ? 1 : SKIP_BUDGET + 1;
    }

    private static void removeOverwrittenExec(CodeBlock block, CodeBlock next) {
        if (next.lines().isEmpty() || next.equals(block)) {
            return;
        }
        Instruction first = next.lines().get(0).instruction();
        boolean overwritten = first.opcode() == Opcode.S_ENDPGM
                || (onlySetsExec(first) && first.source(0) != EXEC && first.source(1) != EXEC);
        while (overwritten
                && !block.lines().isEmpty()
                && onlySetsExec(block.last().instruction())) {
            block.removeLast();
        }
    }

    private static boolean onlySetsExec(Instruction instruction) {
        return instruction.get(Field.DST) == EXEC
                && instruction.format().isScalarAlu()
                && instruction.size(Field.DST) == 2;
    }

    private boolean join(CodeBlock block, CodeBlock next) {
        if (next.references != 1 || next.lines().size() > JOIN_LIMIT || next.index != firstAfter(block)) {
            return false;
        }
        for (Line line : next.lines()) {
            append(block, line);
        }
        next.references = 0;
        block.taken = next.taken;
        block.next = next.next;
        return true;
    }

    private int firstAfter(CodeBlock block) {
        int index = following[block.index];
        while (index < blocks.size() && blocks.get(index).references == 0) {
            index = following[index];
        }
        following[block.index] = index;
        return index;
    }

    private static void append(CodeBlock block, Line line) {
        Line joined = block.lines().isEmpty() ? null : combine(block.last(), line);
        if (joined == null) {
            block.lines().add(line);
        } else {
            block.removeLast();
            append(block, joined);
        }
    }

    /** The one instruction that takes the lanes of a mask out of exec, for two that do. */
    private static @Nullable Line combine(Line firstLine, Line secondLine) {
        Instruction first = firstLine.instruction();
        Instruction second = secondLine.instruction();
        if (second.opcode() != Opcode.S_ANDN2_B64 || second.get(Field.DST) != EXEC) {
            return null;
        }
        if (first.opcode() == Opcode.S_AND_SAVEEXEC_B64
                && second.source(0) == first.get(Field.DST)
                && secondLine.isLastUse(0)
                && second.source(1) == EXEC) {
            second.operands(EXEC, EXEC, first.source(0)).set(Field.LITERAL, first.get(Field.LITERAL));
            return new Line(second, secondLine.origin(), 0, firstLine.isLastUse(0) ? 2 : 0);
        }
        Opcode inverse = first.opcode().format() == Format.VOPC ? first.opcode().inverted() : null;
        if (inverse != null
                && !first.opcode().has(Trait.WRITES_EXEC)
                && second.source(0) == EXEC
                && second.source(1) == first.get(Field.DST)
                && secondLine.isLastUse(1)) {
            Instruction narrowing = new Instruction(inverse.writingExec()).format(first.format());
            for (Field field : Field.values()) {
                narrowing.set(field, first.get(field));
            }
            return new Line(narrowing, firstLine.origin());
        }
        return null;
    }
}
