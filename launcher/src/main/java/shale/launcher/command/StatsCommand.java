package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.UsageException;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Progress;
import shale.launcher.io.UserPath;

/** Compiles many programs and reports their figures. A program that fails does not stop the others. */
@Command(name = "stats", description = "Report instructions, registers and compile time for each shader.")
final class StatsCommand extends TargetCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Shaders and folders. NAME.vert and NAME.frag are one program.")
    List<UserPath> paths = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object for each file.")
    boolean json;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            converter = Positive.class,
            description = "Make N rounds, on one thread unless --jobs is given, and report each program's best time.")
    int rounds = 1;

    @Option(names = "--passes", description = "Also report the time of each pass.")
    boolean passes;

    @Option(names = "--rules", description = "Also report how often each rule fired.")
    boolean rules;

    @Option(
            names = "--baseline",
            paramLabel = "OLD.jsonl",
            description = "Compare with earlier --json output, and fail on a regression.")
    @Nullable
    UserPath baselineFile;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "How much worse one figure of one shader may get; 0 by default.")
    double threshold;

    private final List<Measurement.Row> rows = new ArrayList<>();
    private int status = ExitStatus.DONE;

    @Override
    int jobs() {
        return jobs == null && rounds > 1 ? 1 : super.jobs();
    }

    @Override
    int run() {
        checkOptions();
        if (!(threshold >= 0) || threshold > 0 && baselineFile == null) {
            throw new UsageException("--threshold takes a percentage of 0 or more, and needs --baseline");
        }
        Baseline baseline = baselineFile == null ? null : new Baseline(baselineFile);
        StatsReport report = new StatsReport(terminal(), json, passes, rules);
        measure(report);
        if (baseline != null) {
            compare(baseline);
        }
        if (!json) {
            report.printTables(rows, baseline == null);
        }
        return status;
    }

    private void measure(StatsReport report) {
        List<Measurement> programs = new ArrayList<>();
        for (List<UserPath> files : Programs.byName(Programs.expand(paths))) {
            programs.add(new Measurement(files, this, passes || rules));
        }
        Progress progress = new Progress(terminal());
        AtomicLong compiles = new AtomicLong();
        Runnable advance = () -> {
            long done = compiles.incrementAndGet();
            progress.show(() -> "[" + done + "/" + (long) rounds * programs.size() + "]");
        };
        for (int round = 1; round < rounds; round++) {
            Jobs.forEach(programs, jobs(), program -> {
                program.time();
                advance.run();
            });
        }
        Jobs.run(programs, jobs(), Measurement::finish, (program, outcome) -> {
            add(program, outcome, report, progress);
            advance.run();
        });
        progress.erase();
    }

    private void add(
            Measurement program, Supplier<List<Measurement.Row>> outcome, StatsReport report, Progress progress) {
        List<Measurement.Row> stages;
        try {
            stages = outcome.get();
        } catch (RuntimeException e) {
            progress.erase();
            status = Math.max(status, report(e));
            program.files().forEach(file -> report.addFailure(file.name(), String.valueOf(e.getMessage())));
            return;
        }
        rows.addAll(stages);
        if (json) {
            progress.erase();
            stages.forEach(report::printJson);
        }
    }

    /** With JSON on standard output, the comparison is a message. */
    private void compare(Baseline baseline) {
        rows.forEach(baseline::add);
        if (json) {
            terminal().printError(baseline.describe());
        } else {
            terminal().print(baseline.describe());
        }
        long regressions = baseline.regressions(threshold);
        if (regressions > 0) {
            terminal().message("error: figures that got more than " + threshold + "% worse: " + regressions);
            status = Math.max(status, ExitStatus.FAILED);
        }
    }
}
