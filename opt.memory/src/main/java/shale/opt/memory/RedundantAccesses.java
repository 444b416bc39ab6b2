package shale.opt.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.type.Access;

/**
 * Removes loads of what is already in a value, and stores that are overwritten before anything can read them.
 *
 * <pre>
 * store p, a; store p, b; x = load p
 * store p, b; x = b
 * </pre>
 */
@Component
public final class RedundantAccesses implements Pass {
    /** How many recent accesses are remembered, which keeps the time linear. */
    private static final int WINDOW = 32;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.redundant-accesses", "Removes repeated loads and overwritten stores.")
                .after(IrProperties.OFFSETS, "opt.unchanging", "opt.flatten")
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        new Window(new Builder(shader), List.of()).visit(shader.body());
    }

    /** What is known of memory at one point of a block. */
    private static final class Window {
        private final Builder builder;

        /** The accesses whose data memory still holds. */
        private final List<Site> current;

        /** The stores of this block that nothing can have seen yet. */
        private final List<Site> unseen = new ArrayList<>();

        private boolean changedMemory;

        Window(Builder builder, List<Site> inherited) {
            this.builder = builder;
            current = new ArrayList<>(inherited);
        }

        /** Returns whether memory may have changed. */
        boolean visit(Block block) {
            for (Instruction instruction : block) {
                if (instruction instanceof Construct construct) {
                    visit(construct);
                } else if (instruction instanceof Intrinsic intrinsic && touchesMemory(intrinsic)) {
                    visit(intrinsic);
                }
            }
            return changedMemory;
        }

        private static boolean touchesMemory(Intrinsic intrinsic) {
            return intrinsic.effect() == Effect.READS || intrinsic.effect() == Effect.WRITES;
        }

        private void visit(Construct construct) {
            boolean changed = false;
            for (Block block : construct.blocks()) {
                changed |= new Window(builder, construct instanceof If ? current : List.of()).visit(block);
            }
            forget(changed);
        }

        private void forget(boolean contents) {
            unseen.clear();
            if (contents) {
                current.clear();
                changedMemory = true;
            }
        }

        private void visit(Intrinsic intrinsic) {
            Site site = Site.of(intrinsic);
            if (site == null || !site.isPlain() || site.has(Access.COHERENT)) {
                forget(intrinsic.effect() == Effect.WRITES);
            } else if (site.writes()) {
                store(site);
            } else if (!forward(site)) {
                unseen.removeIf(site::mayAlias);
                remember(current, site);
            }
        }

        private void store(Site store) {
            for (int i = unseen.size() - 1; i >= 0; i--) {
                if (store.covers(unseen.get(i))) {
                    Site dead = unseen.remove(i);
                    current.remove(dead);
                    dead.access().remove();
                }
            }
            current.removeIf(store::mayAlias);
            remember(current, store);
            remember(unseen, store);
            changedMemory = true;
        }

        private boolean forward(Site load) {
            int bitSize = load.access().bitSize();
            for (Site source : current) {
                long bits = (load.offset() - source.offset()) * Byte.SIZE;
                if (source.covers(load) && source.data().bitSize() == bitSize && bits % bitSize == 0) {
                    builder.before(load.access());
                    Value[] scalars = new Value[load.access().width()];
                    Arrays.setAll(scalars, i -> builder.component(source.data(), (int) (bits / bitSize) + i));
                    load.access().replaceWith(builder.vector(scalars));
                    return true;
                }
            }
            return false;
        }

        private static void remember(List<Site> sites, Site site) {
            if (sites.size() == WINDOW) {
                sites.remove(0);
            }
            sites.add(site);
        }
    }
}
