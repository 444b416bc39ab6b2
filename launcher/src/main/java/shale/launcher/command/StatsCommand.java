package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.launcher.io.ExitStatus;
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

    private int status = ExitStatus.DONE;

    @Override
    int jobs() {
        return jobs == null && rounds > 1 ? 1 : super.jobs();
    }

    @Override
    int run() {
        checkOptions();
        List<Measurement> programs = new ArrayList<>();
        for (List<UserPath> files : Programs.byName(Programs.expand(paths))) {
            programs.add(new Measurement(files, this, passes || rules));
        }
        for (int round = 1; round < rounds; round++) {
            Jobs.forEach(programs, jobs(), Measurement::time);
        }
        StatsReport report = new StatsReport(terminal(), json, passes, rules);
        Jobs.run(programs, jobs(), Measurement::finish, (program, outcome) -> add(program, outcome, report));
        report.finish();
        return status;
    }

    private void add(Measurement program, Supplier<List<Measurement.Row>> outcome, StatsReport report) {
        List<Measurement.Row> rows;
        try {
            rows = outcome.get();
        } catch (RuntimeException e) {
            status = Math.max(status, report(e));
            program.files().forEach(file -> report.addFailure(file.name(), String.valueOf(e.getMessage())));
            return;
        }
        rows.forEach(report::add);
    }
}
