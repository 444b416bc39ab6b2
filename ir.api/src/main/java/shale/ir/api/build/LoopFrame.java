package shale.ir.api.build;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Loop;

/** A loop whose body is being built. */
final class LoopFrame extends Region {
    final Loop construct;
    final Locals.Mark mark;
    final List<Edge> breaks = new ArrayList<>();

    LoopFrame(int localLimit, boolean implicit, Local leaving, Loop construct, Locals.Mark mark) {
        super(localLimit, implicit, leaving);
        this.construct = construct;
        this.mark = mark;
    }
}
