package shale.frontend.glsl;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.check.Watcher;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.link.CallGraph;
import shale.frontend.glsl.link.LinkedStage;
import shale.frontend.glsl.link.Locations;
import shale.frontend.glsl.link.Program;
import shale.frontend.glsl.link.StageLinker;
import shale.frontend.glsl.lower.Lowering;
import shale.frontend.glsl.parse.Parser;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.frontend.glsl.preprocess.TextPrinter;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Unit;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.Source;
import shale.ir.api.source.Diagnostic;

/** One request to the frontend, from sources to its result. */
public final class Compilation {
    private final FrontendContext context;
    private final FunctionLibrary library;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Watcher watcher;
    private int defaultVersion = Preprocessor.DEFAULT_VERSION;

    Compilation(FrontendContext context, FunctionLibrary library) {
        this(context, library, Watcher.NONE);
    }

    public Compilation(FrontendContext context, FunctionLibrary library, Watcher watcher) {
        this.watcher = watcher;
        this.context = context;
        this.library = library;
    }

    /** Sets the version of the sources that have no {@code #version}. */
    public void assumeVersion(int version) {
        defaultVersion = version;
    }

    List<Shader> translate(List<Source> sources) {
        Map<Stage, List<Unit>> units = new EnumMap<>(Stage.class);
        Map<Stage, Log> logs = new EnumMap<>(Stage.class);
        for (Source source : sources) {
            int reported = diagnostics.size();
            Log log = new Log(diagnostics);
            Unit unit = parse(source, log);
            Log shared = logs.putIfAbsent(unit.dialect().stage(), log);
            if (shared != null) {
                // The files of a stage must share their positions, and only parsing tells the stage for certain.
                diagnostics.subList(reported, diagnostics.size()).clear();
                unit = parse(source, shared);
            }
            units.computeIfAbsent(unit.dialect().stage(), unused -> new ArrayList<>(1))
                    .add(unit);
        }
        logs.values().forEach(Log::stopIfFailed);
        List<LinkedStage> stages = new ArrayList<>(units.size());
        logs.forEach((stage, log) -> stages.add(StageLinker.link(units.getOrDefault(stage, List.of()), log)));
        Program program = new Program(stages);
        List<Shader> shaders = new ArrayList<>(stages.size());
        for (LinkedStage stage : stages) {
            shaders.add(Lowering.lower(stage, program, context));
        }
        diagnostics.forEach(context::report);
        return shaders;
    }

    void check(Source source) {
        check(source, new Log(diagnostics));
    }

    /** Checks one source on its own, with the messages going to a given log. */
    public void check(Source source, Log log) {
        Unit unit = parse(source, log);
        log.stopIfFailed();
        // OpenGL leaves overlapping locations to the linker.
        if (context.environment() != Environment.OPENGL) {
            Locations.check(unit, GlslVariable.Storage.INPUT, log);
            Locations.check(unit, GlslVariable.Storage.OUTPUT, log);
        }
        log.stopIfFailed();
        diagnostics.forEach(context::report);
    }

    String preprocess(Source source) {
        Log log = new Log(diagnostics);
        Dialect dialect = new Dialect(context.environment(), log);
        String text = TextPrinter.print(new Preprocessor(source, context, dialect, log), dialect, log);
        log.stopIfFailed();
        diagnostics.forEach(context::report);
        return text;
    }

    private Unit parse(Source source, Log log) {
        Dialect dialect = new Dialect(context.environment(), log);
        Preprocessor preprocessor = new Preprocessor(source, context, dialect, log);
        preprocessor.assumeVersion(defaultVersion);
        Unit unit = new Unit(dialect, preprocessor.start());
        Checker checker =
                new Checker(unit, log, preprocessor.names(), library, Lowering.evaluator(unit, log, context), watcher);
        watcher.begin(preprocessor, checker);
        Parser.parse(preprocessor, checker, context::checkCancelled);
        CallGraph.checkRecursion(unit, log);
        return unit;
    }
}
