package shale.launcher.piglit;

/**
 * How one test ended.
 *
 * @param reason empty for a pass
 */
public record Outcome(Verdict verdict, String reason) {
    static final Outcome PASSED = new Outcome(Verdict.PASSED, "");

    /** A test is skipped if it asks for something that Shale does not claim to have. */
    public enum Verdict {
        PASSED,
        FAILED,
        SKIPPED
    }
}
