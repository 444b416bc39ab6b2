package shale.frontend.glsl.parse;

/** Unwinds the parser to the statement or declaration where it can go on. The error has been reported. */
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SyntaxError() {
        super(null, null, false, false);
    }
}
