package shale.backend.gcn.mir;

import static shale.backend.gcn.mir.Registers.EXEC;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;
import shale.backend.common.mir.Variable;
import shale.backend.gcn.mir.Construct.DivergentIf;
import shale.backend.gcn.mir.Construct.Loop;
import shale.backend.gcn.mir.Construct.UniformIf;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;

/**
 * Turns structured control flow into blocks, phis and changes of exec. Calls follow the source:
 *
 * <pre>
 * begin...If; ...; endArm | breakLoop; beginElse; ...; endArm | breakLoop; endIf
 * beginLoop; ...; continueLoop | breakLoop; endLoop
 * </pre>
 *
 * After {@code endIf} and {@code endLoop}, if {@link #isReachable} is false, the caller leaves out the rest of the
 * enclosing arm or body, its terminator included. Phis come back as values, constants or undefined. Any call may
 * overwrite scc, except that {@code beginUniformIf} reads it first.
 *
 * <p>A lane that breaks or terminates just drops out of exec. Whenever that may have emptied exec, the wave branches to
 * the innermost construct that has set lanes aside. A waterfall is an ordinary loop: read the first lane's value, and
 * in a divergent {@code if} on equality with it do the work and break.
 */
public final class ControlFlow {
    private final GcnBuilder builder;
    private final Deque<Construct> open = new ArrayDeque<>();

    /** Where the wave goes when all its lanes have terminated. */
    private final Block earlyEnd = new Block();

    /** In whole-quad mode, the lanes that are not helpers. */
    private @Nullable Variable live;

    private boolean reachable = true;
    private boolean terminatesLanes;

    public ControlFlow(GcnBuilder builder) {
        this.builder = builder;
    }

    /** Whether any lane can get here. */
    public boolean isReachable() {
        return reachable;
    }

    /** Begins an {@code if} whose first arm runs when scc is set. */
    public void beginUniformIf(List<Merge> results) {
        UniformIf construct = new UniformIf(new Merges(builder, results, false));
        open.push(construct);
        builder.emitEffect(Opcode.S_CBRANCH_SCC1);
        Block then = new Block();
        builder.link(builder.block(), then);
        builder.link(builder.block(), construct.otherwise);
        builder.begin(then);
    }

    /** Begins an {@code if} whose first arm runs in the lanes of a mask. */
    public void beginDivergentIf(Operand mask, List<Merge> results) {
        Merges merges = new Merges(builder, results, true);
        Operand condition = mask instanceof Register ? builder.value(Opcode.S_MOV_B64, mask) : mask;
        Value saved = builder.value(Opcode.S_AND_SAVEEXEC_B64, condition);
        DivergentIf construct = new DivergentIf(merges, builder.block(), condition, saved);
        open.push(construct);
        continueUnlessEmpty(construct.head);
    }

    /** Ends an arm with the values for the phis of its {@code if}. */
    public void endArm(Operand... values) {
        Construct construct = open.element();
        construct.results.write(values);
        builder.link(builder.block(), construct.merge, Path.LANE);
        builder.link(builder.block(), construct.holdsLanes() ? construct.rejoin : construct.merge, Path.WAVE);
        if (construct instanceof DivergentIf divergent) {
            divergent.armEnded = true;
        }
        reachable = false;
    }

    public void beginElse() {
        if (open.element() instanceof DivergentIf construct) {
            builder.begin(construct.rejoin);
            construct.survivors = builder.value(Opcode.S_MOV_B64, EXEC);
            builder.emitInto(EXEC, Opcode.S_ANDN2_B64, construct.saved, construct.shrunk ? construct.condition : EXEC);
            construct.dissolved = !construct.armEnded;
            construct.armEnded = false;
            construct.rejoin = new Block();
            continueUnlessEmpty(construct.head);
        } else {
            builder.begin(((UniformIf) open.element()).otherwise);
        }
        reachable = true;
    }

    /** Returns the phis. */
    public Operand[] endIf() {
        Construct construct = open.pop();
        if (construct instanceof DivergentIf divergent && divergent.holdsLanes()) {
            builder.begin(divergent.rejoin);
            if (!divergent.armEnded) {
                builder.emitInto(EXEC, Opcode.S_MOV_B64, divergent.survivors);
            } else if (divergent.shrunk) {
                builder.emitInto(EXEC, Opcode.S_OR_B64, EXEC, divergent.survivors);
            } else {
                builder.emitInto(EXEC, Opcode.S_MOV_B64, divergent.saved);
            }
            goOnTo(divergent.merge, divergent.shrunk || !divergent.armEnded);
        }
        return merge(construct);
    }

    /**
     * Begins a loop and returns the phis of its header.
     *
     * @param carried the kinds of those phis, which start as {@code initial}
     * @param results the kinds of the phis after the loop
     */
    public Operand[] beginLoop(List<Merge> carried, Operand[] initial, List<Merge> results) {
        Loop loop = new Loop(
                new Merges(builder, results, true),
                builder.declare(Registers.LANE_MASK),
                new Merges(builder, carried, false));
        open.push(loop);
        builder.write(loop.lanes, builder.value(Opcode.S_MOV_B64, EXEC));
        loop.carried.write(initial);
        loop.variables.addAll(loop.carried.variables());
        for (Variable result : loop.results.variables()) {
            if (result.registerClass().file().path() == Path.WAVE) {
                loop.variables.add(result);
            }
        }
        for (Construct construct : open) {
            if (construct instanceof Loop enclosing) {
                loop.variables.add(enclosing.lanes);
            }
        }
        if (live != null) {
            loop.variables.add(live);
        }
        loop.header = builder.beginLoop(loop.variables);
        return loop.carried.read();
    }

    /** Ends a loop's body with the values for the next round. */
    public void continueLoop(Operand... values) {
        Loop loop = (Loop) open.element();
        loop.carried.write(values);
        builder.linkBack(loop.header, loop.variables);
        reachable = false;
    }

    /** Ends an arm or a body by leaving the innermost loop, with the values for the phis after it. */
    public void breakLoop(Operand... values) {
        Loop loop = innermostLoop();
        loop.results.write(values);
        builder.link(builder.block(), loop.merge, Path.LANE);
        Construct holder = null;
        boolean armGoesOn = false;
        for (Construct construct : open) {
            armGoesOn |= holder == null && construct instanceof UniformIf;
            holder = holder == null && construct.holdsLanes() ? construct : holder;
            if (construct instanceof Loop) {
                break;
            }
            if (construct instanceof DivergentIf divergent) {
                loop.divergent = true;
                divergent.shrunk |= !construct.equals(open.element());
            }
        }
        if (armGoesOn && holder instanceof DivergentIf) {
            // The end of the arm takes exec for its survivors. The lanes' copies come first, hence a block of its own.
            Block next = new Block();
            builder.link(builder.block(), next, Path.WAVE);
            builder.begin(next);
            builder.emitInto(EXEC, Opcode.S_MOV_B64, Merges.NO_LANES);
        }
        builder.link(builder.block(), emptyTarget(), Path.WAVE);
        reachable = false;
    }

    /** Returns the phis after the loop. */
    public Operand[] endLoop() {
        Loop loop = (Loop) open.pop();
        builder.endLoop();
        loop.carried.release();
        if (!loop.rejoin.predecessors(Path.WAVE).isEmpty()) {
            builder.begin(loop.rejoin);
            if (loop.divergent || loop.terminatesLanes) {
                builder.emitInto(EXEC, Opcode.S_MOV_B64, builder.read(loop.lanes));
            }
            goOnTo(loop.merge, loop.terminatesLanes);
        }
        builder.release(1);
        return merge(loop);
    }

    /** At the start of a fragment shader, switches on the helper lanes of every quad that has a pixel. */
    public void beginWholeQuad() {
        Variable pixels = builder.declare(Registers.LANE_MASK);
        builder.write(pixels, builder.value(Opcode.S_MOV_B64, EXEC));
        builder.emitInto(EXEC, Opcode.S_WQM_B64, EXEC);
        live = pixels;
    }

    /** Outside all constructs, switches the helper lanes off for good. It does nothing if they are off. */
    public void endWholeQuad() {
        if (live != null) {
            builder.emitInto(EXEC, Opcode.S_MOV_B64, builder.read(live));
            live = null;
            builder.release(1);
            if (terminatesLanes) {
                continueUnlessEmpty(builder.block());
            }
        }
    }

    /** The active lanes that are not helpers are those in this mask. */
    public Operand liveLanes() {
        return live == null ? EXEC : builder.read(live);
    }

    /** Keeps helper lanes, if any are active, from running an instruction. */
    public GcnInstruction withoutHelpers(GcnInstruction instruction) {
        return live == null ? instruction : instruction.onlyIn(builder.read(live));
    }

    /** Ends the active lanes that are in a mask. */
    public void terminate(Operand mask) {
        Value ending = builder.value(Opcode.S_AND_B64, mask, EXEC);
        if (live != null) {
            remove(live, ending);
        }
        for (Construct construct : open) {
            if (construct instanceof Loop loop) {
                loop.terminatesLanes = true;
                remove(loop.lanes, ending);
            } else if (construct instanceof DivergentIf divergent) {
                divergent.shrunk = true;
            }
        }
        terminatesLanes = true;
        builder.emitInto(EXEC, Opcode.S_ANDN2_B64, EXEC, live == null ? mask : ending);
        continueUnlessEmpty(builder.block());
    }

    /** Makes helpers of the active lanes that are in a mask, and ends the quads that then have nothing else. */
    public void demote(Operand mask) {
        if (live == null) {
            terminate(mask);
        } else {
            remove(live, builder.value(Opcode.S_AND_B64, mask, EXEC));
            terminate(builder.value(Opcode.S_NOT_B64, builder.value(Opcode.S_WQM_B64, liveLanes())));
        }
    }

    /** Ends the program. A fragment shader's exports come before, if this point is reachable. */
    public void end() {
        if (reachable) {
            builder.emitEffect(Opcode.S_ENDPGM);
        }
        if (!earlyEnd.predecessors(Path.WAVE).isEmpty()) {
            builder.begin(earlyEnd);
            if (terminatesLanes) {
                builder.emitEffect(Opcode.EXP)
                        .set(Field.TARGET, ExportTarget.NULL)
                        .set(Field.DONE, true)
                        .set(Field.VALID_MASK, true);
            }
            builder.emitEffect(Opcode.S_ENDPGM);
        }
    }

    private void remove(Variable lanes, Value ending) {
        builder.write(lanes, builder.value(Opcode.S_ANDN2_B64, builder.read(lanes), ending));
    }

    private Operand[] merge(Construct construct) {
        reachable = !construct.merge.predecessors(Path.LANE).isEmpty();
        if (reachable) {
            builder.begin(construct.merge);
        }
        Operand[] values = construct.results.read();
        construct.results.release();
        return values;
    }

    /** Ends a block that has restored exec. */
    private void goOnTo(Block merge, boolean mayBeEmpty) {
        if (merge.predecessors(Path.LANE).isEmpty()) {
            builder.link(builder.block(), emptyTarget(), Path.WAVE);
        } else if (mayBeEmpty) {
            branchIfEmpty(merge);
        } else {
            builder.link(builder.block(), merge, Path.WAVE);
        }
    }

    private void continueUnlessEmpty(Block lanesFrom) {
        Block next = new Block();
        builder.link(lanesFrom, next, Path.LANE);
        branchIfEmpty(next);
        builder.begin(next);
    }

    /** Branches through a block of its own, which takes the copies for that edge. */
    private void branchIfEmpty(Block otherwise) {
        Block edge = new Block();
        builder.emitEffect(Opcode.S_CBRANCH_EXECZ);
        builder.link(builder.block(), edge, Path.WAVE);
        builder.link(builder.block(), otherwise, Path.WAVE);
        builder.begin(edge);
        builder.link(edge, emptyTarget(), Path.WAVE);
    }

    private Block emptyTarget() {
        for (Construct construct : open) {
            if (construct.holdsLanes()) {
                return construct.rejoin;
            }
        }
        return earlyEnd;
    }

    private Loop innermostLoop() {
        for (Construct construct : open) {
            if (construct instanceof Loop loop) {
                return loop;
            }
        }
        throw new IllegalStateException("a break is outside all loops");
    }
}
