package shale.launcher.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.service.Environment;
import shale.ir.api.service.Source;
import shale.launcher.io.FileIncludes;
import shale.launcher.io.UserPath;
import shale.launcher.piglit.ShaderTest;

/** A command that reads shaders. */
abstract class SourceCommand extends ConfiguredCommand {
    @Option(names = "-D", paramLabel = "NAME[=VALUE]", mapFallbackValue = "1", description = "Define a macro.")
    Map<String, String> defines = new LinkedHashMap<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for included files in a folder too.")
    List<UserPath> includeFolders = new ArrayList<>();

    @Option(
            names = "--stage",
            paramLabel = "vertex|fragment|compute",
            converter = StageName.class,
            description = "The stage of the files, where their names do not give it.")
    @Nullable
    Stage stage;

    @Option(names = "--env", paramLabel = "vulkan|opengl", description = "Hold the shaders to one API's rules.")
    Environment environment = Environment.ANY;

    @Option(names = "--entry", paramLabel = "NAME", description = "The entry point to take from a SPIR-V module.")
    String entryPoint = "";

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            converter = Positive.class,
            description = "Work on N threads; by default one for each core.")
    @Nullable
    Integer jobs;

    /** Also takes the short names that file extensions and other compilers use. */
    static final class StageName implements CommandLine.ITypeConverter<Stage> {
        @Override
        public Stage convert(String name) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "vertex", "vert" -> Stage.VERTEX;
                case "fragment", "frag" -> Stage.FRAGMENT;
                case "compute", "comp" -> Stage.COMPUTE;
                default ->
                    throw new CommandLine.TypeConversionException("'" + name + "' is not vertex, fragment or compute");
            };
        }
    }

    /** A count of 1 or more. */
    static final class Positive implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("0*[1-9]\\d{0,8}")) {
                throw new CommandLine.TypeConversionException("'" + text + "' is not a positive number");
            }
            return Integer.valueOf(text);
        }
    }

    int jobs() {
        return jobs == null ? Runtime.getRuntime().availableProcessors() : jobs;
    }

    /** A request for some sources, with all that the options say. */
    CompileRequest.Draft draft(List<Source> sources) {
        CompileRequest.Draft draft = CompileRequest.draft()
                .sources(sources)
                .environment(environment)
                .entryPoint(entryPoint)
                .includes(includes(sources))
                .cancelledWhen(session()::cancelled);
        defines.forEach(draft::define);
        settings().forEach(draft::set);
        return draft;
    }

    /** A request for the files of one program. */
    final CompileRequest.Draft read(List<UserPath> files) {
        List<Source> sources = new ArrayList<>();
        boolean piglit = false;
        for (UserPath file : files) {
            if (ShaderTest.isShaderTest(file.name())) {
                sources.addAll(ShaderTest.parse(file.name(), file.read()).sources());
                piglit = true;
            } else {
                sources.add(new Source(file.name(), file.read(), stage));
            }
        }
        return draft(sources).environment(piglit ? Environment.OPENGL : environment);
    }

    final FileIncludes includes(List<Source> sources) {
        return new FileIncludes(session().invocation(), includeFolders, sources);
    }
}
