package shale.sim.gcn.wave;

/** The running instruction breaks a rule of the machine. The program's loop adds which instruction it is. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Fault(String problem) {
        super(problem);
    }

    /** The fault of an undefined value that decides something. */
    public static Fault undefined(String what) {
        return new Fault(what + " depends on an undefined register");
    }
}
