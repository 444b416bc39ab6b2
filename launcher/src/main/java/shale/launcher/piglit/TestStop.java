package shale.launcher.piglit;

import shale.launcher.piglit.Outcome.Verdict;

/** Ends a test that fails or is skipped. */
final class TestStop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Verdict verdict;
    private final String reason;

    private TestStop(Verdict verdict, String reason) {
        super(reason, null, false, false);
        this.verdict = verdict;
        this.reason = reason;
    }

    static TestStop fail(String reason) {
        return new TestStop(Verdict.FAILED, reason);
    }

    static TestStop skip(String reason) {
        return new TestStop(Verdict.SKIPPED, reason);
    }

    /** Returns the same ending, placed at a line of the test. */
    TestStop at(int line) {
        return new TestStop(verdict, "line " + line + ": " + reason);
    }

    Outcome outcome() {
        return new Outcome(verdict, reason);
    }
}
