package shale.ir.api.compiler;

/**
 * A daemon thread whose stack holds the deepest nesting that a frontend accepts. The compiler works directly on such a
 * thread; from any other it hands the work over to one, which costs some tens of microseconds.
 */
public final class CompileThread extends Thread {
    /** Address space only: a page is not touched until the stack reaches it. */
    private static final long STACK_BYTES = 256L << 20;

    public CompileThread(Runnable work) {
        super(null, work, "shale-compile", STACK_BYTES);
        setDaemon(true);
    }
}
