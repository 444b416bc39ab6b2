package shale.ir.api.source;

import java.util.List;
import java.util.stream.Collectors;

/** Ends a compile because its input is wrong or unsupported. Any other exception is a fault in the compiler. */
public final class CompileException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Diagnostic> diagnostics;

    /** Takes at least one error, with any warnings in their order. */
    public CompileException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")), null, false, false);
        this.diagnostics = List.copyOf(diagnostics);
    }

    public CompileException(Location location, String message) {
        this(List.of(Diagnostic.error(location, message)));
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
