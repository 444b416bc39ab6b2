package shale.sim.core.interpreter;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Scope;

/** Steers one wave through structured control flow. Its stack is explicit, so that it can pause at a barrier. */
final class Sequencer {
    /** A construct that some lanes are inside. */
    private static final class Frame {
        final Construct construct;

        /** The lanes that have yet to run the else block. */
        long waiting;

        /** The lanes that have left, and go on after the construct. */
        long arrived;

        Frame(Construct construct, long waiting) {
            this.construct = construct;
            this.waiting = waiting;
        }
    }

    private final Wave wave;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private @Nullable Instruction next;

    Sequencer(Wave wave) {
        this.wave = wave;
        next = wave.shader().body().first();
    }

    /** Runs until the next workgroup barrier or the end, and returns whether it was the end. */
    boolean runToBarrierOrEnd() {
        for (Instruction instruction = next; instruction != null; instruction = next) {
            wave.device().spend(1);
            next = instruction.next();
            if (instruction instanceof Jump jump) {
                jump(jump);
            } else if (instruction instanceof If branch) {
                branch(branch);
            } else if (instruction instanceof Loop loop) {
                frames.push(new Frame(loop, 0));
                repeat(loop, loop);
            } else if (!(instruction instanceof Intrinsic intrinsic)) {
                Computations.execute(wave, instruction);
            } else if (isWorkgroupBarrier(intrinsic)) {
                return false;
            } else {
                Intrinsics.execute(wave, intrinsic);
            }
            resumeOtherLanes();
        }
        return true;
    }

    private static boolean isWorkgroupBarrier(Intrinsic intrinsic) {
        return intrinsic.is(IntrinsicOp.BARRIER)
                && intrinsic.get(Attribute.EXECUTION_SCOPE, Scope.class).compareTo(Scope.WORKGROUP) >= 0;
    }

    private void branch(If branch) {
        long taken = wave.register(branch.condition()).whereTrue(wave.active());
        frames.push(new Frame(branch, wave.active() & ~taken));
        enter(branch.thenBlock(), taken);
    }

    private void enter(Block block, long lanes) {
        wave.setActive(lanes);
        next = block.first();
    }

    private void jump(Jump jump) {
        if (jump.kind() == Jump.Kind.CONTINUE) {
            repeat((Loop) frames.element().construct, jump);
            return;
        }
        for (Frame frame : frames) {
            if (frame.construct == jump.target()) {
                leave(frame, jump);
                break;
            }
        }
        wave.setActive(0);
    }

    private void leave(Frame frame, Jump jump) {
        for (Phi result : frame.construct.results()) {
            Register source = wave.register(jump.operand(result.index()));
            if (frame.arrived == 0) {
                wave.register(result).assign(source, wave.active());
            } else {
                wave.register(result).merge(source, wave.active());
            }
        }
        frame.arrived |= wave.active();
    }

    /** Starts an iteration, with the operands of {@code from} as the parameters, which may be among them. */
    private void repeat(Loop loop, Instruction from) {
        List<Phi> parameters = loop.parameters();
        Register[] sources = new Register[parameters.size()];
        for (int index = 0; index < sources.length; index++) {
            sources[index] = wave.register(from.operand(index));
            if (from.operand(index) instanceof Phi phi && phi.owner() == loop) {
                Register saved = new Register(new long[phi.width()]);
                saved.assign(sources[index], wave.active());
                sources[index] = saved;
            }
        }
        for (int index = 0; index < sources.length; index++) {
            wave.register(parameters.get(index)).assign(sources[index], wave.active());
        }
        next = loop.body().first();
    }

    /** If no lane is left in this block, goes on with those that wait at the innermost construct that has any. */
    private void resumeOtherLanes() {
        while (wave.active() == 0) {
            Frame frame = frames.peek();
            if (frame == null) {
                next = null;
                return;
            }
            if (frame.waiting != 0) {
                enter(((If) frame.construct).elseBlock(), frame.waiting);
                frame.waiting = 0;
            } else {
                frames.pop();
                wave.setActive(frame.arrived);
                next = frame.construct.next();
            }
        }
    }
}
