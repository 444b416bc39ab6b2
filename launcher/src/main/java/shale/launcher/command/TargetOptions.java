package shale.launcher.command;

import picocli.CommandLine.Option;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.UsageException;

/** The options that choose a pipeline, beside the settings. */
final class TargetOptions {
    @Option(
            names = {"-t", "--target"},
            paramLabel = "TARGET",
            description = "What to compile for, such as gfx900.")
    String name = "";

    @Option(names = "-O0", description = "Run only the mandatory passes.")
    boolean unoptimized;

    /** The name of the target, which is known to exist. */
    String target(Compiler compiler) {
        if (!compiler.targets().contains(name)) {
            String problem = name.isEmpty() ? "choose a target with -t" : "unknown target '" + name + "'";
            throw new UsageException(problem + "; the targets are " + String.join(", ", compiler.targets()));
        }
        return name;
    }

    CompileRequest.Draft applyTo(CompileRequest.Draft draft) {
        return draft.target(name).optimizing(!unoptimized);
    }
}
