package shale.ir.api.compiler;

/** A fault in the compiler or a plug-in. The message names the service and its bundle. No other compile is harmed. */
public final class CompilerFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CompilerFault(String message) {
        super(message);
    }

    public CompilerFault(String message, Throwable cause) {
        super(message, cause);
    }
}
