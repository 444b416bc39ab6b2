package shale.ir.api.build;

import org.jspecify.annotations.Nullable;
import shale.ir.api.If;

/** An if, one of whose arms is being built. */
final class IfFrame extends Frame {
    final If construct;

    Locals.Mark mark;

    /** The other arm, once it is finished. */
    @Nullable
    Edge finished;

    IfFrame(int localLimit, If construct, Locals.Mark mark) {
        super(localLimit, false);
        this.construct = construct;
        this.mark = mark;
    }
}
