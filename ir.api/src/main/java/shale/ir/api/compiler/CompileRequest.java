package shale.ir.api.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import shale.ir.api.service.Environment;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Source;

/**
 * One program and how to compile it.
 *
 * @param target a name from {@link Compiler#targets}; checking and preprocessing need none
 * @param entryPoint the one to take from a module that has several, or empty
 * @param settings override the default settings, for this request alone
 * @param optimizing false for {@code -O0}, where only the mandatory passes run
 * @param validating whether to validate the IR after every pass, and not only after third-party ones
 * @param cancelled asked now and then, from any thread; once it is true the compile ends
 */
public record CompileRequest(
        String target,
        List<Source> sources,
        Environment environment,
        String entryPoint,
        Map<String, String> defines,
        IncludeResolver includes,
        Map<String, String> settings,
        PipelineState state,
        boolean optimizing,
        boolean validating,
        @Nullable CompileObserver observer,
        BooleanSupplier cancelled) {

    public CompileRequest {
        sources = List.copyOf(sources);
        defines = Map.copyOf(defines);
        settings = Map.copyOf(settings);
    }

    /** Starts a request with no sources, full optimization and the default settings. */
    public static Draft draft() {
        return new Draft();
    }

    /** Collects the parts of a request. */
    public static final class Draft {
        private final List<Source> sources = new ArrayList<>();
        private final Map<String, String> defines = new HashMap<>();
        private final Map<String, String> settings = new HashMap<>();
        private String target = "";
        private Environment environment = Environment.ANY;
        private String entryPoint = "";
        private IncludeResolver includes = IncludeResolver.NONE;
        private PipelineState state = PipelineState.DEFAULT;
        private boolean optimizing = true;
        private boolean validating;
        private @Nullable CompileObserver observer;
        private BooleanSupplier cancelled = () -> false;

        private Draft() {}

        public Draft target(String name) {
            target = name;
            return this;
        }

        /** Adds a source, whose name gives its language and stage. */
        public Draft source(String name, String text) {
            sources.add(Source.of(name, text));
            return this;
        }

        public Draft sources(List<Source> more) {
            sources.addAll(more);
            return this;
        }

        public Draft environment(Environment value) {
            environment = value;
            return this;
        }

        public Draft entryPoint(String name) {
            entryPoint = name;
            return this;
        }

        public Draft define(String macro, String value) {
            defines.put(macro, value);
            return this;
        }

        public Draft includes(IncludeResolver resolver) {
            includes = resolver;
            return this;
        }

        public Draft set(String key, String value) {
            settings.put(key, value);
            return this;
        }

        public Draft state(PipelineState value) {
            state = value;
            return this;
        }

        public Draft optimizing(boolean value) {
            optimizing = value;
            return this;
        }

        public Draft validating(boolean value) {
            validating = value;
            return this;
        }

        public Draft observer(CompileObserver value) {
            observer = value;
            return this;
        }

        public Draft cancelledWhen(BooleanSupplier condition) {
            cancelled = condition;
            return this;
        }

        public CompileRequest build() {
            return new CompileRequest(
                    target,
                    sources,
                    environment,
                    entryPoint,
                    defines,
                    includes,
                    settings,
                    state,
                    optimizing,
                    validating,
                    observer,
                    cancelled);
        }
    }
}
