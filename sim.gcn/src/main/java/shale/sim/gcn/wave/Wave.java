package shale.sim.gcn.wave;

import shale.isa.gcn.Operands;

/** The state of one wave. It is reused from launch to launch. */
public final class Wave {
    /** Whether a wave can run. */
    public enum State {
        RUNNING,
        AT_BARRIER,
        ENDED
    }

    private final ScalarFile scalars = new ScalarFile();
    private final VectorFile vectors;
    private State state = State.ENDED;
    private int next;
    private int floatMode;
    private long launched;
    private long everActive;

    public Wave(int vgprs) {
        vectors = new VectorFile(vgprs);
    }

    /** Makes every register but exec undefined and goes to the first instruction. */
    public void start(long lanes, int mode) {
        scalars.reset();
        vectors.reset();
        scalars.set(Operands.EXEC, 2, lanes, 0);
        state = State.RUNNING;
        next = 0;
        floatMode = mode;
        launched = lanes;
        everActive = lanes;
    }

    public ScalarFile scalars() {
        return scalars;
    }

    public VectorFile vectors() {
        return vectors;
    }

    /** The active lanes. Whether a lane that was launched is among them must be defined. */
    public long exec() {
        if ((scalars.undefined(Operands.EXEC, 2) & launched) != 0) {
            throw Fault.undefined("exec");
        }
        long exec = scalars.get(Operands.EXEC, 2);
        everActive |= exec;
        return exec;
    }

    /** The lanes that have been active and are not now, as on the other side of a branch. */
    public long diverged() {
        return ~exec() & everActive;
    }

    /** The lanes that have an invocation: neither helpers nor padding. */
    public long launched() {
        return launched;
    }

    public int floatMode() {
        return floatMode;
    }

    public void setFloatMode(int mode) {
        floatMode = mode;
    }

    public State state() {
        return state;
    }

    public void setState(State newState) {
        state = newState;
    }

    /** Returns the index of the instruction to run now, and moves past it. */
    public int advance() {
        return next++;
    }

    public void jump(int index) {
        next = index;
    }
}
