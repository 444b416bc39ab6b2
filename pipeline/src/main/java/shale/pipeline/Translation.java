package shale.pipeline;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Environment;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;

/** Finds the frontend of each source and runs it. */
final class Translation implements FrontendContext {
    private final Compilation compilation;
    private final CompileRequest request;

    Translation(Compilation compilation) {
        this.compilation = compilation;
        this.request = compilation.request();
    }

    /** The stages of the program, in pipeline order. */
    List<Shader> translate() {
        if (request.sources().isEmpty()) {
            throw new UsageException("there is no source to compile");
        }
        Map<String, List<Source>> byLanguage = new LinkedHashMap<>();
        for (Source source : request.sources()) {
            byLanguage
                    .computeIfAbsent(frontendOf(source).entry().name(), name -> new ArrayList<>())
                    .add(source);
        }
        Map<Stage, Shader> stages = new EnumMap<>(Stage.class);
        for (List<Source> sources : byLanguage.values()) {
            Slot<Frontend> frontend = frontendOf(sources.get(0));
            long start = compilation.begin();
            List<Shader> shaders =
                    frontend.call(() -> List.copyOf(frontend.service().translate(sources, this)));
            compilation.finish(frontend, shaders, start);
            for (Shader shader : shaders) {
                if (stages.put(shader.stage(), shader) != null) {
                    throw refusal(sources.get(0), "the program already has this stage, from another file");
                }
            }
        }
        return List.copyOf(stages.values());
    }

    /** Checks every source, also those after a wrong one, and returns the warnings. */
    List<Diagnostic> check() {
        Settings.check(request.settings(), compilation.catalog());
        List<Diagnostic> failures = new ArrayList<>();
        for (Source source : request.sources()) {
            try {
                Slot<Frontend> frontend = frontendOf(source);
                frontend.run(() -> frontend.service().check(source, this));
            } catch (CompileException e) {
                failures.addAll(e.diagnostics());
            }
        }
        if (!failures.isEmpty()) {
            throw new CompileException(failures);
        }
        return List.copyOf(compilation.diagnostics());
    }

    String preprocess() {
        StringBuilder text = new StringBuilder();
        for (Source source : request.sources()) {
            Slot<Frontend> frontend = frontendOf(source);
            text.append(frontend.call(() -> frontend.service().preprocess(source, this))
                    .orElseThrow(() -> refusal(source, "this file's language has no preprocessor")));
        }
        return text.toString();
    }

    private Slot<Frontend> frontendOf(Source source) {
        List<Slot<Frontend>> frontends = compilation.catalog().frontends();
        for (Slot<Frontend> frontend : frontends) {
            if (frontend.call(() -> frontend.service().recognizes(source))) {
                return frontend;
            }
        }
        for (Slot<Frontend> frontend : frontends) {
            if (frontend.call(frontend.service()::isDefault)) {
                return frontend;
            }
        }
        List<String> names =
                frontends.stream().map(frontend -> frontend.entry().name()).toList();
        throw new CompilerFault("no Frontend service reads " + source.name() + "; the frontends are " + names);
    }

    private static CompileException refusal(Source source, String message) {
        return new CompileException(new Location(source.name(), 1, 1, ""), message);
    }

    @Override
    public String entryPoint() {
        return request.entryPoint();
    }

    @Override
    public Environment environment() {
        return request.environment();
    }

    @Override
    public Map<String, String> defines() {
        return request.defines();
    }

    @Override
    public IncludeResolver includes() {
        return request.includes();
    }

    @Override
    public OpcodeTable opcodes() {
        return compilation.catalog().opcodes();
    }

    @Override
    public boolean optimizing() {
        return request.optimizing();
    }

    @Override
    public void report(Diagnostic diagnostic) {
        compilation.diagnostics().add(diagnostic);
    }

    @Override
    public void checkCancelled() {
        compilation.checkCancelled();
    }
}
