package shale.frontend.glsl.tree;

import java.util.List;
import shale.frontend.glsl.type.Precision;

/**
 * What is known about an expression beside its type, gathered from its operands as it is built.
 *
 * @param cost roughly how many operations it takes; {@link #GUARDED} or more if it must not run unless it is reached
 */
public record Traits(Constancy constancy, int cost, Precision precision) {
    /** When a value is known. */
    public enum Constancy {
        CONSTANT,
        /** Once specialization constants are fixed. */
        SPECIALIZED,
        RUNTIME
    }

    public static final int GUARDED = 1000;
    public static final Traits CONSTANT = new Traits(Constancy.CONSTANT, 0, Precision.NONE);

    /** The traits of an operation on two operands. */
    public Traits and(Traits other) {
        Constancy later = constancy.compareTo(other.constancy) >= 0 ? constancy : other.constancy;
        return later == Constancy.CONSTANT && precision == other.precision
                ? this
                : new Traits(later, Math.min(cost + other.cost + 1, GUARDED), precision.max(other.precision));
    }

    public static Traits of(List<Expression> operands) {
        Traits traits = operands.isEmpty() ? CONSTANT : operands.get(0).traits();
        for (int i = 1; i < operands.size(); i++) {
            traits = traits.and(operands.get(i).traits());
        }
        return traits;
    }

    /** The same with a side effect, or with an access that may be out of bounds. */
    public Traits guarded() {
        return new Traits(Constancy.RUNTIME, GUARDED, precision);
    }

    public Traits with(Precision other) {
        return other == precision ? this : new Traits(constancy, cost, other);
    }

    public boolean isConstant() {
        return constancy == Constancy.CONSTANT;
    }

    public boolean isRuntime() {
        return constancy == Constancy.RUNTIME;
    }
}
