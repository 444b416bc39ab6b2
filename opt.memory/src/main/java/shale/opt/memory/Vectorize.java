package shale.opt.memory;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;

/**
 * Merges neighbouring loads and stores where alignment, aliasing and barriers allow, and shrinks loads to the components
 * that are used.
 *
 * <pre>
 * x = load p; y = load p + 4
 * v = load p (2 components); x = v.x; y = v.y
 * </pre>
 */
@Component
public final class Vectorize implements Pass {
    /** How many accesses to writable memory wait for neighbours at once, which keeps the time linear. */
    private static final int WINDOW = 64;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.vectorize", "Merges neighbouring loads and stores, and shrinks loads.")
                .after(IrProperties.OFFSETS, "opt.unchanging", "opt.redundant-accesses", "opt.flatten")
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        new Groups(new Merger(shader, context)).visit(shader.body());
    }

    /** What the accesses that may merge have in common. */
    private record Kind(Site.Base base, IntrinsicOp op, int flags) {}

    /** The accesses of one block that can still be joined. Loads move up to the first, and stores down to the last. */
    private static final class Groups {
        private final Merger merger;

        /** Loads of unchanging memory at constant offsets, which can move anywhere in the block. */
        private final Map<Kind, List<Site>> fixed = new LinkedHashMap<>();

        /** Other loads of unchanging memory, which must not move past what may keep them from running. */
        private final Map<Kind, List<Site>> unchanging = new LinkedHashMap<>();

        private final Map<Kind, List<Site>> writable = new LinkedHashMap<>();
        private int waiting;

        Groups(Merger merger) {
            this.merger = merger;
        }

        void visit(Block block) {
            for (Instruction instruction : block) {
                if (instruction instanceof Construct construct) {
                    fence();
                    construct.blocks().forEach(inner -> new Groups(merger).visit(inner));
                } else if (instruction instanceof Intrinsic intrinsic) {
                    visit(intrinsic);
                }
            }
            fence();
            close(fixed);
        }

        private void visit(Intrinsic intrinsic) {
            Site site = Site.of(intrinsic);
            Effect effect = intrinsic.effect();
            if (site == null || !Merger.takes(site)) {
                if (effect == Effect.WRITES) {
                    fence();
                } else if (effect == Effect.READS) {
                    closeWritable();
                }
            } else if (effect == Effect.NONE) {
                add(site.base().terms().isEmpty() && site.base().space().isReadOnly() ? fixed : unchanging, site);
            } else {
                closeConflicts(site);
                add(writable, site);
                if (++waiting == WINDOW) {
                    closeWritable();
                }
            }
        }

        private static void add(Map<Kind, List<Site>> groups, Site site) {
            Kind kind = new Kind(site.base(), site.access().op(), site.access().get(Attribute.ACCESS));
            groups.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(site);
        }

        private void closeConflicts(Site site) {
            for (Iterator<List<Site>> groups = writable.values().iterator(); groups.hasNext(); ) {
                List<Site> group = groups.next();
                if (conflicts(group, site)) {
                    waiting -= group.size();
                    merger.merge(group);
                    groups.remove();
                }
            }
        }

        /** Where the loads yet to come will read is not known, so any store into their memory ends their group. */
        private static boolean conflicts(List<Site> group, Site site) {
            if (!group.get(0).writes()) {
                return site.writes() && site.mayShareMemory(group.get(0));
            }
            for (Site store : group) {
                if (site.mayAlias(store)) {
                    return true;
                }
            }
            return false;
        }

        private void fence() {
            closeWritable();
            close(unchanging);
        }

        private void closeWritable() {
            close(writable);
            waiting = 0;
        }

        private void close(Map<Kind, List<Site>> groups) {
            if (!groups.isEmpty()) {
                groups.values().forEach(merger::merge);
                groups.clear();
            }
        }
    }
}
