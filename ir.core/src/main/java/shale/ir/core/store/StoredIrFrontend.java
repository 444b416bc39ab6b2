package shale.ir.core.store;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Location;

/** Takes stored IR as input: a file that starts like either form, or whose name ends in {@code .ir}. */
@Component
public final class StoredIrFrontend implements Frontend {
    @Override
    public String name() {
        return "ir";
    }

    @Override
    public boolean recognizes(Source source) {
        byte[] content = source.content();
        String start = new String(content, 0, Math.min(content.length, 16), StandardCharsets.UTF_8);
        return BinaryForm.recognizes(content)
                || start.startsWith(TextForm.HEADER)
                || source.name().toLowerCase(Locale.ROOT).endsWith(".ir");
    }

    @Override
    public List<Shader> translate(List<Source> sources, FrontendContext context) {
        Map<Stage, Shader> stages = new TreeMap<>();
        for (Source source : sources) {
            List<Shader> shaders = BinaryForm.recognizes(source.content())
                    ? BinaryForm.read(source.name(), source.content(), context.opcodes())
                    : TextForm.parse(source.name(), source.text(), context.opcodes());
            for (Shader shader : shaders) {
                if (stages.put(shader.stage(), shader) != null
                        || (stages.size() > 1 && stages.containsKey(Stage.COMPUTE))) {
                    throw new CompileException(
                            new Location(source.name(), 1, 1, ""),
                            "a program is one compute shader, or at most one vertex and one fragment shader");
                }
            }
        }
        return List.copyOf(stages.values());
    }
}
