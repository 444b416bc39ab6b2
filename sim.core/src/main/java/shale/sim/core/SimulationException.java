package shale.sim.core;

/** Ends a run. The message is a sentence for the user. */
public final class SimulationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong, which says who is at fault. */
    public enum Reason {
        /** The shader or its inputs: nothing is bound, or an address points nowhere. */
        INPUT,
        /** The shader did not finish within the device's step limit. */
        STEP_LIMIT,
        /** The compiler: the code breaks a rule of the machine. */
        CODE
    }

    private final Reason reason;

    public SimulationException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
