package shale.backend.common.schedule;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.live.LiveSet;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.RegisterFile;

/** Reorders instructions within their blocks, and keeps the liveness up to date. */
public final class Scheduler {
    private final Program program;
    private final Liveness liveness;
    private final LiveSet liveOut;
    private final int[] nodes;
    private final int[] remainingUses;

    /** The graph of each block that has not been reordered since it was built. */
    private final @Nullable Dependences[] graphs;

    public Scheduler(Program program, Liveness liveness) {
        this.program = program;
        this.liveness = liveness;
        liveOut = new LiveSet(program);
        nodes = new int[program.valueCount()];
        remainingUses = new int[program.valueCount()];
        graphs = new Dependences[program.blocks().size()];
    }

    /**
     * Tries for less demand in the blocks that need more than a goal. The goals are for the first files of the machine,
     * and a new order is kept only if it takes no other file past its own.
     */
    public void lowerDemand(RegisterFile file, int[] goals) {
        for (Block block : program.blocks()) {
            if (liveness.demand(block, file) > goals[file.index()]
                    && block.instructions().size() > 2) {
                int[] bounds = new int[goals.length];
                for (int i = 0; i < bounds.length; i++) {
                    bounds[i] = i == file.index() ? demand(block, i) - 1 : Math.max(goals[i], demand(block, i));
                }
                liveness.liveOut(block, liveOut);
                adopt(block, PressureOrder.of(graph(block), liveOut, file), bounds);
            }
        }
    }

    /**
     * Issues loads early and fills stalls, within limits for each of the first files of the machine.
     *
     * @param limits the units that any instruction may use to come early
     * @param loadLimits the units, no fewer, that loads may
     */
    public void hideLatency(int[] limits, int[] loadLimits) {
        int[] loadsOnly = new int[limits.length];
        Arrays.setAll(loadsOnly, file -> loadLimits[file] - limits[file]);
        for (Block block : program.blocks()) {
            if (hasLoad(block)) {
                Dependences graph = graph(block);
                liveness.liveOut(block, liveOut);
                Headroom headroom = new Headroom(graph, liveOut, loadLimits, remainingUses);
                reorder(
                        block,
                        LatencyOrder.of(
                                graph, headroom, loadsOnly, program.machine().flags()));
            }
        }
    }

    /** In place of {@link #hideLatency}, for a target that must pad its delays. */
    public void fillSlots(Block block, int[] limits, Delays delays) {
        if (block.instructions().size() > 2) {
            Dependences graph = graph(block);
            liveness.liveOut(block, liveOut);
            reorder(block, SlotOrder.of(graph, new Headroom(graph, liveOut, limits, remainingUses), delays));
        }
    }

    private static boolean hasLoad(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (LatencyOrder.isLoad(instruction)) {
                return true;
            }
        }
        return false;
    }

    private Dependences graph(Block block) {
        Dependences graph = graphs[block.index()];
        if (graph == null) {
            graph = new Dependences(block.instructions(), program.machine(), nodes);
            graphs[block.index()] = graph;
        }
        return graph;
    }

    private void reorder(Block block, List<Instruction> order) {
        if (!order.equals(block.instructions())) {
            block.setInstructions(order);
            graphs[block.index()] = null;
            liveness.update(block);
        }
    }

    private int demand(Block block, int file) {
        return liveness.demand(block, program.machine().files().get(file));
    }

    private void adopt(Block block, List<Instruction> order, int[] bounds) {
        List<Instruction> previous = block.instructions();
        Dependences previousGraph = graph(block);
        reorder(block, order);
        for (int file = 0; file < bounds.length; file++) {
            if (demand(block, file) > bounds[file]) {
                reorder(block, previous);
                graphs[block.index()] = previousGraph;
                return;
            }
        }
    }
}
