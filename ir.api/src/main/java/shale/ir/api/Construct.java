package shale.ir.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** An instruction that holds blocks. It has no value of its own: its results are phis, set by the jumps that exit it. */
public abstract sealed class Construct extends Instruction permits If, Loop {
    /** What the source asked for: to flatten or unroll, or not to. */
    public enum Hint {
        NONE,
        EXPAND,
        KEEP
    }

    private final List<Phi> results = new ArrayList<>();
    private Hint hint = Hint.NONE;

    Construct(Shader shader, Value... operands) {
        super(shader, 0, 0, operands);
    }

    public abstract List<Block> blocks();

    /** The jumps that set the results: an if's yields or a loop's breaks. Each has one operand per result. */
    public abstract List<Jump> exits();

    public final Hint hint() {
        return hint;
    }

    public final void setHint(Hint newHint) {
        hint = newHint;
    }

    /** The values that follow the construct. The list must not be changed. */
    public final List<Phi> results() {
        return results;
    }

    /** Adds a result, for which every exit gets an undefined operand. */
    public final Phi addResult(int bitSize, int width) {
        Phi result = new Phi(this, false, results.size(), bitSize, width);
        results.add(result);
        for (Jump exit : exits()) {
            exit.addOperand(shader().undefined(bitSize, width));
        }
        touch();
        return result;
    }

    /** Removes the results that nothing uses any longer and a test picks, in one sweep. Returns whether any went. */
    public final boolean removeResults(Predicate<Phi> dead) {
        BitSet removed = Phi.removeFrom(results, dead);
        if (removed.isEmpty()) {
            return false;
        }
        for (Jump exit : exits()) {
            exit.removeOperands(removed);
        }
        touch();
        return true;
    }

    @Override
    public final Effect effect() {
        return Effect.WRITES;
    }

    @Override
    public final void remove() {
        for (Block block : blocks()) {
            block.clear();
        }
        super.remove();
    }

    @Override
    final boolean hasSameAttributes(Instruction other) {
        return this == other;
    }

    @Override
    final int attributeHash() {
        return id();
    }
}
