package shale.launcher.io;

/** The exit statuses of the program, in the order of their gravity. */
public final class ExitStatus {
    public static final int DONE = 0;

    /** The input is wrong, or a test failed. */
    public static final int FAILED = 1;

    public static final int USAGE = 2;

    /** A fault in the compiler or a plug-in. */
    public static final int FAULT = 3;

    private ExitStatus() {}
}
