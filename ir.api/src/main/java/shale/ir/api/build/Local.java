package shale.ir.api.build;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Phi;
import shale.ir.api.Value;

/** A variable that is held in SSA values. It lasts until the arm, loop or scope that it was declared in ends. */
public final class Local {
    private static final Phi[] NO_PARAMETERS = {};

    final int id;

    Value value;

    /** How many loops were open when the value was written. */
    int loopDepth;

    /** The arm in which the previous value was last saved, so that an arm saves it only once. */
    int savedIn;

    /** The parameter that carries it around the loop at each depth, if that loop is still the one there. */
    @Nullable
    Phi[] parameters = NO_PARAMETERS;

    Local(int id, Value value, int loopDepth, int arm) {
        this.id = id;
        this.value = value;
        this.loopDepth = loopDepth;
        this.savedIn = arm;
    }
}
