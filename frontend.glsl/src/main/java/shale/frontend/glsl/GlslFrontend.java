package shale.frontend.glsl;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.language.Stages;
import shale.ir.api.Shader;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.Source;

/** Translates GLSL for OpenGL, OpenGL ES and Vulkan. It takes every source that no other frontend recognizes. */
@Component
public final class GlslFrontend implements Frontend {
    private final FunctionLibrary library = new FunctionLibrary();

    @Override
    public String name() {
        return "glsl";
    }

    @Override
    public boolean recognizes(Source source) {
        return Stages.isStage(Stages.extension(source.name()))
                || source.name().toLowerCase(Locale.ROOT).endsWith(".glsl");
    }

    @Override
    public boolean isDefault() {
        return true;
    }

    @Override
    public List<Shader> translate(List<Source> sources, FrontendContext context) {
        return new Compilation(context, library).translate(sources);
    }

    @Override
    public void check(Source source, FrontendContext context) {
        new Compilation(context, library).check(source);
    }

    @Override
    public Optional<String> preprocess(Source source, FrontendContext context) {
        return Optional.of(new Compilation(context, library).preprocess(source));
    }
}
