package shale.ir.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last instruction of every block. Its operands set the phis at its destination. {@link Block} makes them. */
public final class Jump extends Instruction {
    /** Where a jump goes. */
    public enum Kind {
        /** From a block of an if to what follows the if. */
        YIELD,
        /** To what follows the innermost loop. */
        BREAK,
        /** From the end of a loop's body to its start. */
        CONTINUE,
        /** From the end of the shader's body. */
        END
    }

    private final Kind kind;
    private final @Nullable Construct target;

    Jump(Shader shader, Kind kind, @Nullable Construct target, Value... operands) {
        super(shader, 0, 0, operands);
        this.kind = kind;
        this.target = target;
        if (kind == Kind.BREAK && target instanceof Loop loop) {
            loop.breaks.add(this);
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The construct that this leaves or repeats; null at the end of the shader. */
    public @Nullable Construct target() {
        return target;
    }

    /** The phis that the operands set. */
    public List<Phi> phis() {
        if (kind == Kind.CONTINUE && target instanceof Loop loop) {
            return loop.parameters();
        }
        return target == null ? List.of() : target.results();
    }

    @Override
    public Effect effect() {
        return Effect.WRITES;
    }

    @Override
    public void remove() {
        throw new UnsupportedOperationException("a block keeps its terminator; replace it through the block");
    }

    void discard() {
        if (kind == Kind.BREAK && target instanceof Loop loop) {
            loop.breaks.remove(this);
        }
        dropOperands();
        touch();
    }

    /** What a jump carries matters to its construct, so that is what the simplifier sees. */
    @Override
    void touch() {
        if (target != null) {
            target.touch();
        }
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        throw new UnsupportedOperationException("a jump is made by its block");
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return this == other;
    }

    @Override
    int attributeHash() {
        return id();
    }
}
