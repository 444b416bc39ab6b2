package shale.frontend.glsl.tree;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;

/** A function of the shader. Its prototypes and its definition share one instance. */
public final class GlslFunction implements Signature {
    /** The parameters as the body knows them, the body, and how many return statements are in it. */
    public record Definition(List<GlslVariable> parameters, Statement.Sequence body, int returns) {}

    private final Declaration declaration;
    private final List<Declaration> parameters;
    private final Map<GlslFunction, Long> calls = new LinkedHashMap<>();
    private @Nullable Definition definition;
    private GlslFunction implementation = this;

    /** The declaration holds the name, and the type and qualifiers of the result. */
    public GlslFunction(Declaration declaration, List<Declaration> parameters) {
        this.declaration = declaration;
        this.parameters = parameters;
    }

    public Declaration declaration() {
        return declaration;
    }

    @Override
    public String name() {
        return declaration.name();
    }

    @Override
    public GlslType result() {
        return declaration.type();
    }

    @Override
    public List<Declaration> parameters() {
        return parameters;
    }

    /** The functions that it calls, each with the position of the first call. */
    public Map<GlslFunction, Long> calls() {
        return calls;
    }

    public @Nullable Definition definition() {
        return definition;
    }

    public void define(Definition newDefinition) {
        definition = newDefinition;
    }

    /** This function, or the one in another compilation unit that defines it. */
    public GlslFunction implementation() {
        return implementation;
    }

    public void linkTo(GlslFunction defined) {
        implementation = defined;
    }
}
