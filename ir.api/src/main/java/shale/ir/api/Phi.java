package shale.ir.api;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value that depends on the path taken: a result of a construct, or a parameter of a loop. */
public final class Phi extends Value {
    private final Construct owner;
    private final boolean parameter;
    private int index;

    Phi(Construct owner, boolean parameter, int index, int bitSize, int width) {
        super(owner.shader(), bitSize, width);
        this.owner = owner;
        this.parameter = parameter;
        this.index = index;
    }

    public Construct owner() {
        return owner;
    }

    public boolean isParameter() {
        return parameter;
    }

    /** Its place among the results or parameters, and so among the operands that set it; -1 once it is removed. */
    public int index() {
        return index;
    }

    /** The instructions whose operand at {@link #index} sets this phi. For a parameter, the loop itself is first. */
    public List<? extends Instruction> sources() {
        if (parameter && owner instanceof Loop loop) {
            return loop.repeats() ? List.of(loop, loop.body().terminator()) : List.of(loop);
        }
        return owner.exits();
    }

    /** The phi that an operand of a jump or of a loop sets, or null for any other use. */
    public static @Nullable Phi setBy(Use use) {
        if (use.user() instanceof Jump jump) {
            return jump.phis().get(use.index());
        }
        return use.user() instanceof Loop loop ? loop.parameters().get(use.index()) : null;
    }

    @Override
    public boolean dominates(Instruction user) {
        if (index < 0) {
            return false;
        }
        return parameter && owner instanceof Loop loop ? loop.body().enclosing(user) != null : owner.dominates(user);
    }

    @Override
    void touch() {
        owner.touch();
    }

    static BitSet removeFrom(List<Phi> phis, Predicate<Phi> dead) {
        BitSet removed = new BitSet();
        for (Phi phi : phis) {
            if (dead.test(phi)) {
                removed.set(phi.index);
            }
        }
        if (!removed.isEmpty()) {
            int kept = 0;
            for (Phi phi : phis) {
                phi.index = removed.get(phi.index) ? -1 : kept++;
            }
            phis.removeIf(phi -> phi.index < 0);
        }
        return removed;
    }
}
