package shale.ir.api.service;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/** One compile, as a frontend sees it. */
@ProviderType
public interface FrontendContext {
    Environment environment();

    /** Macros that are defined before the first line. */
    Map<String, String> defines();

    IncludeResolver includes();

    /** The entry point to take from a module that has several, or empty. */
    default String entryPoint() {
        return "";
    }

    OpcodeTable opcodes();

    /** False at {@code -O0}, where nothing is folded or numbered while building. */
    boolean optimizing();

    /** Reports a warning. Errors leave in a {@link CompileException}. */
    void report(Diagnostic diagnostic);

    /** Throws if the compile was cancelled. Long loops call it now and then. */
    void checkCancelled();
}
