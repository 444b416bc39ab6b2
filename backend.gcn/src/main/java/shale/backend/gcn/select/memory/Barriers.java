package shale.backend.gcn.select.memory;

import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.Resources;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Scope;
import shale.ir.api.Space;
import shale.isa.gcn.Opcode;

/** Selects barriers. One wave's accesses to a kind of memory stay in order anyway, so only other waves matter. */
public final class Barriers {
    private static final int DEVICE_SPACES = Space.STORAGE_BUFFER.bit() | Space.GLOBAL.bit() | Space.IMAGE.bit();

    private Barriers() {}

    /** Coherent accesses bypass the caches that are not shared, so waiting for them is all that ordering takes. */
    public static void select(GcnBuilder builder, Intrinsic barrier, int workgroupWaves) {
        Scope scope = barrier.get(Attribute.MEMORY_SCOPE, Scope.class);
        int spaces = barrier.get(Attribute.SPACES);
        boolean amongWaves = workgroupWaves > 1 && scope.compareTo(Scope.WORKGROUP) >= 0;
        int memory = (amongWaves && (spaces & Space.SHARED.bit()) != 0 ? Resources.SHARED : 0)
                | ((amongWaves || scope == Scope.DEVICE) && (spaces & DEVICE_SPACES) != 0 ? Resources.GLOBAL : 0);
        if (memory != 0) {
            builder.fence(memory);
        }
        if (workgroupWaves > 1
                && barrier.get(Attribute.EXECUTION_SCOPE, Scope.class).compareTo(Scope.WORKGROUP) >= 0) {
            builder.emitEffect(Opcode.S_BARRIER);
        }
    }
}
