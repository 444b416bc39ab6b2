package shale.launcher.command;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shale.launcher.fuzz.Fuzzer;
import shale.launcher.fuzz.RandomKernel;
import shale.launcher.io.ExitStatus;
import shale.launcher.piglit.Outcome;
import shale.launcher.piglit.Outcome.Verdict;
import shale.launcher.run.Machine;
import shale.sim.core.NoCode;
import shale.sim.core.Simulator;

/** Runs random kernels, and prints each that fails, shrunk. */
@Command(name = "fuzz", description = "Compare a target with the unoptimized interpreter on random compute shaders.")
final class FuzzCommand extends SimulatingCommand {
    /** How many kernels are handed to the threads at once. */
    private static final int BATCH = 256;

    @Option(names = "--seed", paramLabel = "N", description = "The first kernel's seed; by default ${DEFAULT-VALUE}.")
    long firstSeed;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many kernels to try; by default ${DEFAULT-VALUE}.")
    Integer count = 1000;

    @Option(names = "--print", description = "Print the first seed's kernel, and run nothing.")
    boolean printing;

    @Override
    int run() {
        if (printing) {
            terminal().print(RandomKernel.of(firstSeed));
            return ExitStatus.DONE;
        }
        Machine reference = Machine.find(NoCode.TARGET, host().services(Simulator.class), List.of());
        Fuzzer fuzzer = new Fuzzer(compiler(), this::draft, reference, machine());
        Scoreboard scoreboard = new Scoreboard(terminal());
        for (int done = 0; done < count; done += BATCH) {
            List<Long> seeds = LongStream.range(done, Math.min(count, done + BATCH))
                    .mapToObj(i -> firstSeed + i)
                    .toList();
            Jobs.run(
                    seeds,
                    jobs(),
                    fuzzer::check,
                    (seed, failure) -> scoreboard.record("seed " + seed, outcome(failure.get()), count));
        }
        return scoreboard.finish();
    }

    private static Outcome outcome(Optional<String> failure) {
        return new Outcome(failure.isPresent() ? Verdict.FAILED : Verdict.PASSED, failure.orElse(""));
    }
}
