package shale.launcher.piglit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.service.Environment;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/** The compiler as tests use it: under OpenGL's rules, with the user's target and options. It is thread-safe. */
public final class TestCompiler {
    /** An extension counts as supported if any of these versions has it. */
    private static final List<String> VERSIONS = List.of("460 compatibility", "320 es", "100");

    private final Compiler compiler;
    private final Function<List<Source>, CompileRequest.Draft> options;
    private final Map<String, Boolean> supported = new ConcurrentHashMap<>();

    /** Creates a compiler whose requests each start as the draft that {@code options} makes for the sources. */
    public TestCompiler(Compiler compiler, Function<List<Source>, CompileRequest.Draft> options) {
        this.compiler = compiler;
        this.options = options;
    }

    /** Compiles each source on its own. */
    void check(List<Source> sources) {
        compiler.check(request(sources));
    }

    CompileResult link(List<Source> sources) {
        return compiler.compile(request(sources));
    }

    /** Skips the test unless each extension is supported, or with a leading {@code !} is not. */
    void require(List<String> extensions) {
        for (String extension : extensions) {
            boolean wanted = !extension.startsWith("!");
            String name = wanted ? extension : extension.substring(1);
            if (supported.computeIfAbsent(name, this::supports) != wanted) {
                throw TestStop.skip(name + (wanted ? " is not supported" : " is supported"));
            }
        }
    }

    private boolean supports(String extension) {
        return VERSIONS.stream().anyMatch(version -> {
            String text = "#version " + version + "\n#extension " + extension + " : require\nvoid main() {}\n";
            return refusal(() -> check(List.of(Source.of("probe.frag", text)))).isEmpty();
        });
    }

    private CompileRequest request(List<Source> sources) {
        return options.apply(sources).environment(Environment.OPENGL).build();
    }

    /** Returns the first error of a compile, if it has any. */
    static Optional<String> refusal(Runnable compile) {
        try {
            compile.run();
            return Optional.empty();
        } catch (CompileException e) {
            return Optional.of(firstError(e));
        }
    }

    static String firstError(CompileException refusal) {
        Diagnostic error = refusal.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .findFirst()
                .orElseThrow();
        return "line " + error.location().line() + ": error: " + error.message();
    }
}
