package shale.frontend.spirv;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.Frontend;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Location;
import shale.isa.spirv.Spv;

/** Takes a file that starts with SPIR-V's magic number, or whose name ends in {@code .spv}. */
@Component
public final class SpirvFrontend implements Frontend {
    @Override
    public String name() {
        return "spirv";
    }

    @Override
    public boolean recognizes(Source source) {
        return Module.byteOrder(source.content()) != null
                || source.name().toLowerCase(Locale.ROOT).endsWith(".spv");
    }

    @Override
    public List<Shader> translate(List<Source> sources, FrontendContext context) {
        List<Shader> stages = new ArrayList<>();
        for (Source source : sources) {
            try {
                Module module = new Module(source.content());
                for (Statement entry : entryPoints(module, source, context.entryPoint())) {
                    stages.add(EntryPoint.translate(module, entry, source.name(), context));
                }
            } catch (Refusal refusal) {
                throw new CompileException(new Location(source.name(), 1, 1, ""), String.valueOf(refusal.getMessage()));
            }
        }
        stages.sort(Comparator.comparing(Shader::stage));
        return stages;
    }

    /** One entry point, or the vertex and fragment pair of a module that holds a whole program. */
    private static List<Statement> entryPoints(Module module, Source source, String name) {
        List<Statement> chosen = module.all(Spv.EntryPoint).stream()
                .filter(entry -> name.isEmpty() || entry.string(2).equals(name))
                .filter(entry -> source.stage() == null || EntryPoint.stageOf(entry) == source.stage())
                .toList();
        List<Stage> stages = chosen.stream().map(EntryPoint::stageOf).sorted().toList();
        if (stages.size() == 1 || stages.equals(List.of(Stage.VERTEX, Stage.FRAGMENT))) {
            return chosen;
        }
        String names = module.all(Spv.EntryPoint).stream()
                .map(entry -> "'" + entry.string(2) + "'")
                .collect(Collectors.joining(", "));
        throw new Refusal(
                names.isEmpty()
                        ? "the module has no entry point"
                        : (chosen.isEmpty() ? "no such entry point" : "choose an entry point with --entry")
                                + "; the module has " + names);
    }
}
