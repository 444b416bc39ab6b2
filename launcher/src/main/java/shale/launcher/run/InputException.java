package shale.launcher.run;

/** Refuses a value or a name that was given for a program's inputs. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message, null, false, false);
    }
}
