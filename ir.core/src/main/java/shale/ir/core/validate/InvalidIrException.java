package shale.ir.core.validate;

/** A shader breaks the IR's invariants. The message lists the problems, then shows them inside the IR. */
public final class InvalidIrException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidIrException(String message) {
        super(message);
    }
}
