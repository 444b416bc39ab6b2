package shale.backend.gcn.select.alu;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Operation;
import shale.ir.api.Use;
import shale.ir.api.Value;

/** When it pays for one operation to do another's work. */
final class Fusions {
    private Fusions() {}

    /** Whether the inner operation would die, and would not be repeated in a loop that it is now outside. */
    static boolean canAbsorb(Operation outer, Operation inner) {
        return inner.isUsedOnce() && runTogether(outer, inner);
    }

    static boolean runTogether(Operation outer, Operation inner) {
        return outer.block().equals(inner.block())
                || Objects.equals(outer.block().loop(), inner.block().loop());
    }

    /** The only user of a value, if that is an operation. */
    static @Nullable Operation soleUser(Value value) {
        Use use = value.firstUse();
        return use != null && use.next() == null && use.user() instanceof Operation user ? user : null;
    }
}
