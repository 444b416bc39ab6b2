package shale.pipeline;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Origin;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Backend;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Source;
import shale.ir.api.service.Target;
import shale.ir.api.source.SourceFiles;

/** Small services, and a coordinator without a framework. The backend's code spells the passes that ran. */
final class Parts implements AutoCloseable {
    static final long SHIPPED = 1;

    final Registry registry;
    final PipelineCompiler compiler;
    private long nextId;

    Parts(Duration patience, Object... shipped) {
        registry = new Registry(patience);
        compiler = new PipelineCompiler(registry.publisher());
        bind(SHIPPED, 0, new EmptyFrontend());
        bind(SHIPPED, 0, new SpellingBackend("chip"));
        bind(SHIPPED, 0, new SpellingBackend("other"));
        for (Object service : shipped) {
            bind(SHIPPED, 0, service);
        }
        registry.open();
    }

    Parts(Object... shipped) {
        this(Duration.ofMinutes(1), shipped);
    }

    /** Registers a service, and returns its id. Bundles from 10 up are third-party ones. */
    long bind(long bundle, int ranking, Object service) {
        registry.bind(
                new Registered(service, ++nextId, ranking, bundle, new Origin("b" + bundle, "1.0.0", bundle >= 10)));
        return nextId;
    }

    /** Installs a plug-in as the launcher does. */
    CompletableFuture<Void> install(long bundle, int ranking, Object... services) {
        registry.withhold(bundle);
        for (Object service : services) {
            bind(bundle, ranking, service);
        }
        return registry.publish(Set.of(bundle), Set.of());
    }

    static CompileRequest.Draft request() {
        return CompileRequest.draft().target("chip").source("a.comp", "");
    }

    String compile(CompileRequest.Draft request) {
        return compiler.compile(request.build()).stages().get(0).listing();
    }

    String compile() {
        return compile(request());
    }

    @Override
    public void close() {
        compiler.close();
    }

    static PassInfo.Draft named(String name) {
        return PassInfo.named(name, "A pass for tests.");
    }

    /** A pass that leaves its name, and the values of its options. */
    static Pass pass(PassInfo.Draft draft) {
        PassInfo info = draft.build();
        String mark = info.name();
        return pass(
                draft,
                (shader, context) -> mark(
                        shader,
                        mark
                                + info.options().stream()
                                        .map(option -> "=" + context.option(option.name()))
                                        .collect(Collectors.joining())));
    }

    static Pass pass(PassInfo.Draft draft, BiConsumer<Shader, PassContext> work) {
        return new Pass() {
            @Override
            public PassInfo info() {
                return draft.build();
            }

            @Override
            public void run(Shader shader, PassContext context) {
                work.accept(shader, context);
            }
        };
    }

    static void mark(Shader shader, String mark) {
        String earlier = new String(shader.constantData(), StandardCharsets.UTF_8);
        shader.setConstantData((earlier + " " + mark).strip().getBytes(StandardCharsets.UTF_8));
    }

    /** Adds an operation on operands of two sizes. */
    static void corrupt(Shader shader) {
        new Operation(shader, Op.IADD, 32, 0, shader.constant(32, 1), shader.constant(16, 1))
                .insertBefore(shader.body().terminator());
    }

    private static final class EmptyFrontend implements Frontend {
        @Override
        public String name() {
            return "empty";
        }

        @Override
        public boolean recognizes(Source source) {
            return true;
        }

        @Override
        public List<Shader> translate(List<Source> sources, FrontendContext context) {
            SourceFiles files = new SourceFiles();
            files.add(sources.get(0).name(), "");
            Shader shader = new Shader(Stage.COMPUTE, files);
            new Builder(shader).atEnd(shader.body()).builtIn(BuiltIn.LOCAL_INVOCATION_ID, 0);
            return List.of(shader);
        }
    }

    private record SpellingBackend(String name) implements Backend {
        @Override
        public Target target() {
            return new Target(name, 64, Set.of(), (opcode, operandSize, resultSize) -> true, Set.of(), Map.of());
        }

        @Override
        public List<MachineCode> compile(List<Shader> stages, PassContext context) {
            return List.of(new Spelling(stages.get(0).constantData()));
        }
    }

    private record Spelling(byte[] bytes) implements MachineCode {
        @Override
        public String listing(Set<Annotation> annotations) {
            return new String(bytes, StandardCharsets.UTF_8);
        }

        @Override
        public Map<String, Long> statistics() {
            return Map.of();
        }
    }
}
