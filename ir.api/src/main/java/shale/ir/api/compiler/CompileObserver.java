package shale.ir.api.compiler;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;

/** Watches one compile, on the thread that runs it. It must leave the IR as it is. */
@ConsumerType
public interface CompileObserver {
    /** Called after the frontend, each pass, each run of the simplifier, and the backend. */
    default void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {}

    /** Called for each event that a service counts, such as a rule that fired. */
    default void counted(Shader shader, String event) {}
}
