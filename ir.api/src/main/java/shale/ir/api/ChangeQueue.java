package shale.ir.api;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a shader that may be simplifiable: those that are new or moved, whose operands or operands'
 * operands changed, or that lost their last use. A construct stands for its phis and jumps. The IR fills it by itself.
 */
public final class ChangeQueue {
    private final ArrayDeque<Instruction> queue = new ArrayDeque<>(256);

    ChangeQueue() {}

    /** Queues an instruction unless it is waiting already. */
    public void add(Instruction instruction) {
        if (!instruction.queued && instruction.block != null) {
            instruction.queued = true;
            queue.add(instruction);
        }
    }

    /** Queues everything in a block, for rewriters that have not seen it. */
    public void addAll(Block block) {
        block.walk(Instruction::touch);
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    void clear() {
        queue.forEach(instruction -> instruction.queued = false);
        queue.clear();
    }

    /** Takes the oldest instruction that is still in a block. */
    public @Nullable Instruction poll() {
        for (Instruction instruction = queue.poll(); instruction != null; instruction = queue.poll()) {
            instruction.queued = false;
            if (instruction.block != null) {
                return instruction;
            }
        }
        return null;
    }
}
