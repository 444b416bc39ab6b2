package shale.launcher.command;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.Source;
import shale.ir.api.source.Diagnostic;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.FileIncludes;
import shale.launcher.io.Json;
import shale.launcher.io.UserPath;

/** Compiles shaders to listings, machine code, object files or IR. Nothing is written unless everything compiles. */
@Command(name = "compile", description = "Compile shaders. Stages that are given together are linked.")
final class CompileCommand extends TargetCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The stages of a program, or of several.")
    List<UserPath> files = new ArrayList<>();

    @Option(
            names = "--emit",
            paramLabel = "asm|bin|elf|ir|irb",
            description = "The listing, machine code, an object file, or the final IR as text or binary.")
    @Nullable
    Emission emission;

    @Option(
            names = "-o",
            paramLabel = "OUT",
            description = "Write to a file, or to one file for each stage in a folder.")
    @Nullable
    UserPath output;

    @Option(names = "--link", description = "Link all the files as one program, even several of one stage.")
    boolean linkAll;

    @Option(names = "-E", description = "Only preprocess.")
    boolean preprocessOnly;

    @Option(names = "-MD", description = "Write a Make rule that lists the included files, to OUT.d.")
    boolean dependencies;

    @Option(names = "-MF", paramLabel = "FILE", description = "Write that rule to this file.")
    @Nullable
    UserPath dependencyFile;

    @Option(
            names = "--reflect",
            paramLabel = "FILE",
            description = "Write the interface and the launch settings as JSON.")
    @Nullable
    UserPath reflectionFile;

    @Option(
            names = {"-g", "--source-lines"},
            description = "Put source lines into the listing or the module.")
    boolean sourceLines;

    @Option(names = "--live-registers", description = "Show the live registers at each instruction of the listing.")
    boolean liveRegisters;

    @Option(names = "--target-env", paramLabel = "vulkan1.N", description = "The Vulkan version that a module is for.")
    @Nullable
    String targetEnvironment;

    @Option(
            names = "--print-after",
            paramLabel = "PASS",
            split = ",",
            description = "Show the IR on standard error after a pass, a frontend, 'simplify' or 'all'.")
    Set<String> printAfter = new LinkedHashSet<>();

    /** What became of one program. */
    private record Compiled(
            List<Product> products, List<Diagnostic> warnings, List<String> included, List<Object> reflection) {}

    private final List<Product> products = new ArrayList<>();
    private final Set<String> included = new LinkedHashSet<>();
    private final List<Object> reflection = new ArrayList<>();
    private int status = ExitStatus.DONE;

    @Override
    int run() {
        if (!preprocessOnly) {
            checkOptions();
            IrTrace.check(printAfter, compiler().pipeline(draft(List.of()).build()));
        }
        List<List<UserPath>> programs = linkAll ? List.of(files) : Programs.together(files);
        Jobs.run(programs, printAfter.isEmpty() ? jobs() : 1, this::build, (program, outcome) -> collect(outcome));
        if (status == ExitStatus.DONE) {
            write();
        }
        return status;
    }

    /** Two of glslc's options stand for settings of the backend. */
    @Override
    CompileRequest.Draft draft(List<Source> sources) {
        CompileRequest.Draft draft = super.draft(sources);
        if (targetEnvironment != null) {
            draft.set(target() + ".target-env", targetEnvironment);
        }
        if (sourceLines && !preprocessOnly && compiler().options().containsKey(target() + ".debug")) {
            draft.set(target() + ".debug", "true");
        }
        return draft;
    }

    private Compiled build(List<UserPath> program) {
        CompileRequest.Draft draft = read(program);
        FileIncludes includes = includes(draft.build().sources());
        draft.includes(includes);
        if (preprocessOnly) {
            Product text = new Product(
                    program.get(0),
                    null,
                    "glsl",
                    false,
                    compiler().preprocess(draft.build()).getBytes(StandardCharsets.UTF_8));
            return new Compiled(List.of(text), List.of(), includes.included(), List.of());
        }
        if (!printAfter.isEmpty()) {
            draft.observer(new IrTrace(printAfter, terminal()));
        }
        CompileResult result = compile(draft.build());
        List<Object> described = new ArrayList<>();
        if (reflectionFile != null) {
            for (CompiledStage stage : result.stages()) {
                described.add(
                        Reflection.of(Programs.fileOf(stage.shader(), program).name(), stage));
            }
        }
        return new Compiled(
                emissionOf(result).of(program, result, annotations()),
                result.diagnostics(),
                includes.included(),
                described);
    }

    /** Unless the user chooses, a file gets the code if that is a module, and everything else the listing. */
    private Emission emissionOf(CompileResult result) {
        boolean module = result.stages().stream()
                .allMatch(stage -> stage.code().moduleExtension().isPresent());
        return Objects.requireNonNullElse(emission, module && output != null ? Emission.BIN : Emission.ASM);
    }

    private Set<MachineCode.Annotation> annotations() {
        Set<MachineCode.Annotation> annotations = EnumSet.noneOf(MachineCode.Annotation.class);
        if (sourceLines) {
            annotations.add(MachineCode.Annotation.SOURCE_LINES);
        }
        if (liveRegisters) {
            annotations.add(MachineCode.Annotation.LIVE_REGISTERS);
        }
        return annotations;
    }

    private void collect(Supplier<Compiled> outcome) {
        try {
            Compiled compiled = outcome.get();
            report(compiled.warnings());
            products.addAll(compiled.products());
            included.addAll(compiled.included());
            reflection.addAll(compiled.reflection());
        } catch (RuntimeException e) {
            status = Math.max(status, report(e));
        }
    }

    private void write() {

        Destinations destinations = new Destinations(files, terminal());
        destinations.place(products, output);
        if (dependencies || dependencyFile != null) {
            destinations.addDependencyRule(dependencyFile, included);
        }
        if (reflectionFile != null) {
            String json = Json.indented(new TreeMap<>(Map.of("target", target(), "stages", reflection)));
            destinations.add(reflectionFile, (json + "\n").getBytes(StandardCharsets.UTF_8));
        }
        destinations.write();
    }
}
