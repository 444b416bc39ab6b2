package shale.ir.api.service;

import org.osgi.annotation.versioning.ProviderType;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/** One compile, as one pass, rewriter or backend sees it. */
@ProviderType
public interface PassContext {
    Target target();

    Phase phase();

    OpcodeTable opcodes();

    PipelineState state();

    /** False at {@code -O0}. */
    boolean optimizing();

    /** Whether to lower to one of the {@link IrProperties}: the target needs it, or the optimizations that build on it. */
    default boolean wants(String property) {
        return optimizing() || target().needs(property);
    }

    /** Whether the user asked for expensive self-checks. */
    boolean validating();

    /** The checked value of one of this service's own options. */
    String option(String name);

    default int integerOption(String name) {
        return Integer.parseInt(option(name));
    }

    default boolean booleanOption(String name) {
        return Boolean.parseBoolean(option(name));
    }

    /** Simplifies what has changed so far, for a pass whose next step depends on the result. */
    void simplify(Shader shader);

    /** Whether anyone collects what {@link #count} is told. */
    boolean counting();

    /** Counts an event for the statistics, such as a rule that fired. */
    void count(Shader shader, String event);

    /** Reports a warning or a note. An error is a {@link CompileException}. */
    void report(Diagnostic diagnostic);

    /** Throws if the compile was cancelled. Long loops call it now and then. */
    void checkCancelled();
}
