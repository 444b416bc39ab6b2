package shale.ir.api.compiler;

/** Refuses a target, a setting or an argument. The message lists the valid ones. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
