package shale.ir.api.service;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;
import shale.ir.api.source.CompileException;

/** Turns sources of one language into IR. */
@ConsumerType
public interface Frontend {
    /** Among frontends of one name, the highest ranking wins. */
    String name();

    /** Whether a source is in this language, judged from its name and first bytes. */
    boolean recognizes(Source source);

    /** Whether this frontend takes the sources that none recognizes. */
    default boolean isDefault() {
        return false;
    }

    /**
     * Translates the sources of one program, and checks that its stages fit together.
     *
     * @return one shader for each stage, in pipeline order
     * @throws CompileException if the sources are wrong or unsupported
     */
    List<Shader> translate(List<Source> sources, FrontendContext context);

    /** Checks one source on its own, as an editor would: it need not be a whole stage. Throws as translating does. */
    default void check(Source source, FrontendContext context) {
        translate(List.of(source), context);
    }

    /** The source after preprocessing, if the language has that step. */
    default Optional<String> preprocess(Source source, FrontendContext context) {
        return Optional.empty();
    }
}
