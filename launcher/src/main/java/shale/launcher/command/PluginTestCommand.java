package shale.launcher.command;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.source.CompileException;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;
import shale.launcher.piglit.Outcome;
import shale.launcher.piglit.Outcome.Verdict;
import shale.launcher.run.StepComparison;
import shale.sim.core.Simulator;

/** Finds the first step of a plug-in that changes what a shader computes. */
@Command(
        name = "test",
        description =
                "Interpret shaders before and after each pass of the plug-ins, and name the first that changes a result.")
final class PluginTestCommand extends TargetCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Shaders, or folders of them.")
    List<UserPath> paths = new ArrayList<>();

    private final List<PipelineEntry> rewriters = new ArrayList<>();

    @Override
    int run() {
        checkOptions();
        List<PipelineEntry> steps = compiler().pipeline(draft(List.of()).build()).stream()
                .filter(entry -> entry.enabled()
                        && entry.origin().thirdParty()
                        && entry.kind() != PipelineEntry.Kind.FRONTEND
                        && entry.kind() != PipelineEntry.Kind.BACKEND)
                .toList();
        if (steps.isEmpty()) {
            throw new UsageException(
                    "no plug-in has a pass or rules for " + target() + "; name a folder with --plugins");
        }
        Set<String> names = new HashSet<>();
        steps.stream()
                .filter(entry -> entry.kind() == PipelineEntry.Kind.REWRITER && names.add(entry.name()))
                .forEach(rewriters::add);
        Scoreboard scores = new Scoreboard(terminal());
        List<List<UserPath>> programs = Programs.byName(Programs.expand(paths));
        Jobs.run(
                programs,
                jobs(),
                this::test,
                (program, outcome) -> scores.record(program.get(0).name(), outcome.get(), programs.size()));
        return scores.finish();
    }

    private Outcome test(List<UserPath> program) {
        try {
            StepComparison comparison = compare(read(program));
            Optional<StepComparison.Finding> finding = comparison.finding();
            if (finding.isPresent()) {
                return new Outcome(
                        Verdict.FAILED,
                        culprit(program, finding.get().step()) + " changes a result: "
                                + finding.get().difference());
            }
            return comparison.isConclusive()
                    ? new Outcome(Verdict.PASSED, "")
                    : new Outcome(Verdict.SKIPPED, "it gives no telling result on made-up inputs");
        } catch (CompileException | CompilerFault | FileFailure e) {
            return new Outcome(Verdict.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private StepComparison compare(CompileRequest.Draft request) {
        StepComparison comparison = new StepComparison(host().services(Simulator.class), step -> switch (step.kind()) {
            case PASS -> step.origin().thirdParty();
            case SIMPLIFIER -> step.origin().thirdParty() || !rewriters.isEmpty();
            case FRONTEND, REWRITER, BACKEND -> false;
        });
        compiler().compile(request.observer(comparison).build());
        return comparison;
    }

    /** Rewriters all work within the simplifier, so the guilty one is the one without which the difference goes. */
    private String culprit(List<UserPath> program, PipelineEntry step) {
        if (step.kind() != PipelineEntry.Kind.SIMPLIFIER || rewriters.isEmpty()) {
            return step.toString();
        }
        for (PipelineEntry rewriter : rewriters) {
            String key = rewriter.name() + ".enabled";
            if (compiler().options().containsKey(key)
                    && compare(read(program).set(target() + "/" + key, "false"))
                            .finding()
                            .isEmpty()) {
                return rewriter.toString();
            }
        }
        return step + ", with "
                + rewriters.stream().map(PipelineEntry::toString).collect(Collectors.joining(" and ")) + ",";
    }
}
