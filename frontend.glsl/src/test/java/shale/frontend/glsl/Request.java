package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Environment;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.core.validate.Validator;

/** A request to the frontend, put together a piece at a time, with included files held in memory. */
final class Request implements FrontendContext {
    private static final GlslFrontend FRONTEND = new GlslFrontend();

    private final List<Source> sources = new ArrayList<>();
    private final Map<String, String> headers = new HashMap<>();
    private final Map<String, String> defines = new HashMap<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private Environment environment = Environment.ANY;

    static Request of(String name, String text) {
        return new Request().and(name, text);
    }

    /** A GLSL 4.50 fragment shader, whose text starts on line 2. */
    static Request fragment(String text) {
        return of("a.frag", "#version 450\n" + text);
    }

    Request and(String name, String text) {
        sources.add(Source.of(name, text));
        return this;
    }

    Request header(String name, String text) {
        headers.put(name, text);
        return this;
    }

    Request define(String name, String value) {
        defines.put(name, value);
        return this;
    }

    Request in(Environment chosen) {
        environment = chosen;
        return this;
    }

    /** The stages, each of which has passed the validator. */
    List<Shader> translate() {
        List<Shader> shaders = FRONTEND.translate(sources, this);
        shaders.forEach(Validator::check);
        return shaders;
    }

    String preprocessed() {
        return FRONTEND.preprocess(sources.get(0), this).orElseThrow();
    }

    /** The errors of translating, which must fail. */
    List<Diagnostic> errors() {
        return assertThrows(CompileException.class, this::translate).diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .toList();
    }

    /** The only error of translating, which must contain a text. */
    Diagnostic error(String text) {
        List<Diagnostic> errors = errors();
        assertEquals(1, errors.size(), errors::toString);
        assertTrue(errors.get(0).toString().contains(text), errors::toString);
        return errors.get(0);
    }

    List<Diagnostic> warnings() {
        FRONTEND.check(sources.get(0), this);
        return warnings;
    }

    static Variable variable(Shader shader, String name) {
        return shader.variables().stream()
                .filter(variable -> variable.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The constant that the last stage stores last. */
    Constant stored() {
        List<Shader> shaders = translate();
        List<Value> data = new ArrayList<>();
        shaders.get(shaders.size() - 1).body().walk(instruction -> {
            if (instruction instanceof Intrinsic store && store.is(IntrinsicOp.STORE_DEREF)) {
                data.add(store.operand(Role.DATA));
            }
        });
        return (Constant) data.get(data.size() - 1);
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public Map<String, String> defines() {
        return defines;
    }

    @Override
    public IncludeResolver includes() {
        return (name, includer, angled) ->
                Optional.ofNullable(headers.get(name)).map(text -> Source.of(name, text));
    }

    @Override
    public OpcodeTable opcodes() {
        return OpcodeTable.BUILT_IN;
    }

    @Override
    public boolean optimizing() {
        return true;
    }

    @Override
    public void report(Diagnostic diagnostic) {
        warnings.add(diagnostic);
    }

    @Override
    public void checkCancelled() {}
}
