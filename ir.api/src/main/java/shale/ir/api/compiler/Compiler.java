package shale.ir.api.compiler;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.osgi.annotation.versioning.ProviderType;
import shale.ir.api.service.Option;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

/**
 * Compiles shaders with whatever frontends, passes and backends are installed. It is thread-safe, and each call works
 * on one whole pipeline from start to finish.
 *
 * <p>A call that takes a request can throw {@link CompileException} if the sources are wrong, {@link UsageException}
 * if the target or a setting is, {@link CompilerFault} if the compiler or a plug-in is, and {@link
 * CancellationException}.
 */
@ProviderType
public interface Compiler {
    /** The ConfigAdmin identity of the default settings. */
    String PID = "shale.compiler";

    /** Compiles and links the sources as one program. */
    CompileResult compile(CompileRequest request);

    /** Checks each source on its own, with no target, and returns the warnings. A source need not be a whole stage. */
    List<Diagnostic> check(CompileRequest request);

    /** The sources after preprocessing, one after the other. */
    String preprocess(CompileRequest request);

    /** The names of the targets, sorted. */
    List<String> targets();

    /** What would compile the request, in order. Its sources play no part. */
    List<PipelineEntry> pipeline(CompileRequest request);

    /** Every setting of the installed services, by key. */
    SortedMap<String, Option> options();

    /**
     * Replaces the default settings, for the compiles that start from now on.
     *
     * @throws UsageException if a key or value is wrong or a pipeline would break; the defaults then stay as they were
     */
    void configure(Map<String, String> settings);
}
