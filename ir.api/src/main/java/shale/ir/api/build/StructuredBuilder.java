package shale.ir.api.build;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.ValueTable;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.source.CompileException;

/**
 * Builds a shader from first instruction to last, in SSA form, as a frontend walks its source.
 *
 * <p>{@link #leave} goes to the end of any open region. That is {@code break} for a loop or for a scope around a switch,
 * {@code continue} for a scope around a loop's body, and {@code return} for a scope around an inlined function. The IR
 * has no such jump, so what follows an exit is built into the other arm, or under a test of a flag:
 *
 * <pre>
 * scope { if (a) leave; x(); }     becomes     if (a) {} else { x(); }
 * </pre>
 *
 * <p>A value can be used until the arm, loop or scope that it was made in ends; a {@link Local} carries it further. While
 * {@link #isReachable} is false, only the methods that end something, and {@link #beginElse}, may be called.
 */
public final class StructuredBuilder extends Builder {
    /** Past this many exits in a row, the rest goes in a loop that runs once, whose breaks do not nest. */
    private static final int MAX_NESTED_EXITS = 24;

    private final Locals locals = new Locals();
    private final List<Frame> frames = new ArrayList<>();
    private final @Nullable ValueTable values;
    private Flow flow = Flow.LIVE;

    /** If it is optimizing, it folds constants and reuses equal values. */
    public StructuredBuilder(Shader shader, boolean optimizing) {
        super(shader);
        values = optimizing ? new ValueTable() : null;
    }

    public boolean isReachable() {
        return flow.live();
    }

    public Local declare(Value initial) {
        return locals.declare(initial);
    }

    public Value read(Local local) {
        return locals.read(local);
    }

    /** The value has the size and width of the initial one. */
    public void write(Local local, Value value) {
        locals.write(local, value);
    }

    public If beginIf(Value condition) {
        If construct = insert(new If(shader(), condition));
        push(new IfFrame(locals.count(), construct, locals.beginArm()));
        enter(construct.thenBlock());
        return construct;
    }

    public void beginElse() {
        IfFrame frame = (IfFrame) endImplicitFrames();
        switchArm(frame, frame.localLimit, frame.construct.elseBlock());
    }

    public void endIf() {
        IfFrame frame = (IfFrame) endImplicitFrames();
        if (frame.finished == null) {
            switchArm(frame, frame.localLimit, frame.construct.elseBlock());
        }
        Edge first = Objects.requireNonNull(frame.finished);
        if (first.flow().isAllLeaving() && flow.isAllLive()) {
            continueInside(frame);
        } else if (first.flow().isAllLive() && flow.isAllLeaving()) {
            switchArm(frame, frame.localLimit, first.block());
            first.written().forEach(locals::write);
            continueInside(frame);
        } else {
            close(frame, frame.localLimit);
            settle();
        }
    }

    /** Begins a loop that repeats until it is left. */
    public Region beginLoop(Construct.Hint hint) {
        LoopFrame frame = openLoop(false);
        frame.construct.setHint(hint);
        return frame;
    }

    public void endLoop() {
        LoopFrame frame = (LoopFrame) endImplicitFrames();
        breakLeavingLanes();
        close(frame, frame.localLimit);
        settle();
    }

    /** Begins a stretch of code that can be left early. It costs nothing if it is not. */
    public Region beginScope() {
        Region scope = new Region(locals.count(), false, locals.declare(bool(false)));
        push(scope);
        return scope;
    }

    public void endScope() {
        Region scope = (Region) endImplicitFrames();
        pop();
        flow = flow.atEndOf(scope);
        settle();
    }

    /** Goes to the end of an open loop or scope. */
    public void leave(Region region) {
        LoopFrame loop = loopLeftBy(region);
        if (loop != region) {
            locals.write(region.leaving, bool(true));
        }
        flow = new Flow(false, List.of(region));
        if (loop != null) {
            breakFrom(loop);
        }
    }

    @Override
    protected Value operation(Opcode opcode, int bitSize, Value[] operands) {
        Constant folded = values == null ? null : Operation.fold(shader(), opcode, bitSize, operands);
        return folded != null ? folded : super.operation(opcode, bitSize, operands);
    }

    @Override
    protected Instruction intern(Instruction instruction) {
        if (!flow.live()) {
            throw new IllegalStateException("no lane reaches this point");
        }
        Instruction known =
                values != null && instruction.effect().isNumberable() ? values.exchange(instruction, cursor()) : null;
        if (known == null || !known.dominates(cursor())) {
            return insert(instruction);
        }
        instruction.remove();
        return known;
    }

    private void enter(Block block) {
        atEnd(block);
        block.terminator().setPosition(position());
        flow = Flow.LIVE;
    }

    private void push(Frame frame) {
        if (frames.size() >= Block.MAX_DEPTH) {
            throw new CompileException(
                    shader().sources().locate(position()),
                    "control flow and calls nest more than " + Block.MAX_DEPTH + " deep");
        }
        frames.add(frame);
    }

    private void pop() {
        frames.remove(frames.size() - 1);
    }

    /** Ends the frames that only held the rest of the innermost explicit one, and returns that. */
    private Frame endImplicitFrames() {
        int explicit = frames.size() - 1;
        while (frames.get(explicit).implicit) {
            explicit--;
        }
        int localLimit = frames.get(explicit).localLimit;
        while (frames.size() - 1 > explicit) {
            Frame frame = frames.get(frames.size() - 1);
            if (frame instanceof LoopFrame loop) {
                if (flow.isReached()) {
                    breakFrom(loop);
                }
                close(loop, localLimit);
            } else {
                close((IfFrame) frame, localLimit);
            }
        }
        return frames.get(explicit);
    }

    private Edge endArm(IfFrame frame, int localLimit) {
        Edge edge = new Edge(cursor().block(), flow, locals.writtenSince(frame.mark, localLimit));
        locals.undo(frame.mark);
        return edge;
    }

    private void switchArm(IfFrame frame, int localLimit, Block next) {
        frame.finished = endArm(frame, localLimit);
        frame.mark = locals.beginArm();
        enter(next);
    }

    /** Leaves an if open, so that what follows it is built into its only live arm. */
    private void continueInside(IfFrame frame) {
        frame.implicit = true;
        int nested = 0;
        while (nested < frames.size() && frames.get(frames.size() - 1 - nested).implicit) {
            nested++;
        }
        if (nested == MAX_NESTED_EXITS) {
            openLoop(true);
        }
    }

    private void close(IfFrame frame, int localLimit) {
        List<Edge> edges = new ArrayList<>(2);
        edges.add(Objects.requireNonNull(frame.finished));
        edges.add(endArm(frame, localLimit));
        edges.removeIf(edge -> !edge.flow().isReached());
        resumeAfter(frame.construct, edges, Edge.merge(frame.construct, edges, Set.of(), localLimit, locals::read));
    }

    private LoopFrame openLoop(boolean implicit) {
        Local leaving = locals.declare(bool(false));
        Loop construct = insert(new Loop(shader()));
        LoopFrame frame = new LoopFrame(locals.count(), implicit, leaving, construct, locals.beginArm());
        push(frame);
        locals.enterLoop(construct);
        enter(construct.body());
        return frame;
    }

    private void close(LoopFrame frame, int localLimit) {
        Map<Local, Value> atBackEdge = flow.live() ? locals.writtenSince(frame.mark, localLimit) : Map.of();
        locals.undo(frame.mark);
        Map<Local, Value> merged = Edge.merge(
                frame.construct,
                frame.breaks,
                atBackEdge.keySet(),
                localLimit,
                local -> atBackEdge.containsKey(local) ? locals.read(local) : locals.readOutsideLoop(local));
        locals.exitLoop(atBackEdge);
        merged.remove(frame.leaving);
        resumeAfter(frame.construct, frame.breaks, merged);
        // Nothing gets past an endless loop, but callers need not know that.
        flow = frame.breaks.isEmpty() ? Flow.LIVE : flow.atEndOf(frame);
    }

    private void resumeAfter(Construct construct, List<Edge> edges, Map<Local, Value> merged) {
        pop();
        atEnd(construct.block());
        merged.forEach(locals::write);
        flow = Flow.NONE;
        for (Edge edge : edges) {
            flow = flow.join(edge.flow());
        }
    }

    /** The innermost loop, if a region is that loop or lies outside it. */
    private @Nullable LoopFrame loopLeftBy(Region region) {
        for (int i = frames.size() - 1; ; i--) {
            if (frames.get(i) instanceof LoopFrame loop) {
                return loop;
            }
            if (frames.get(i) == region) {
                return null;
            }
        }
    }

    /** Takes every lane here out of the loop, each still going where it was. */
    private void breakFrom(LoopFrame loop) {
        Block block = cursor().block();
        block.breakFrom(loop.construct).setPosition(position());
        loop.breaks.add(new Edge(block, flow, locals.writtenSince(loop.mark, loop.localLimit)));
        flow = Flow.NONE;
    }

    /** Restores the rule that either every lane at the cursor is live or none is. */
    private void settle() {
        breakLeavingLanes();
        if (flow.live() && !flow.leaving().isEmpty()) {
            List<Region> leaving = flow.leaving();
            beginIfLeaving(leaving);
            IfFrame guard = (IfFrame) frames.get(frames.size() - 1);
            switchArm(guard, guard.localLimit, guard.construct.elseBlock());
            clearFlags(leaving);
            continueInside(guard);
        }
    }

    /** Lanes that broke from an inner loop on their way further out must break from this one too. */
    private void breakLeavingLanes() {
        for (Region region : flow.leaving()) {
            LoopFrame loop = loopLeftBy(region);
            if (loop == null) {
                continue;
            }
            Flow rest = flow.without(region);
            if (!rest.isReached()) {
                breakFrom(loop);
                return;
            }
            beginIfLeaving(List.of(region));
            locals.write(region.leaving, bool(true));
            breakFrom(loop);
            IfFrame test = (IfFrame) frames.get(frames.size() - 1);
            switchArm(test, test.localLimit, test.construct.elseBlock());
            close(test, test.localLimit);
            clearFlags(List.of(region));
            flow = rest;
        }
    }

    private void beginIfLeaving(List<Region> regions) {
        flow = Flow.LIVE;
        Value any = read(regions.get(0).leaving);
        for (Region region : regions.subList(1, regions.size())) {
            any = op(Op.IOR, any, read(region.leaving));
        }
        beginIf(any);
        flow = new Flow(false, regions);
    }

    /** The lanes that stay have false flags. Saying so keeps the flags out of loop parameters. */
    private void clearFlags(List<Region> regions) {
        for (Region region : regions) {
            locals.write(region.leaving, bool(false));
        }
    }
}
