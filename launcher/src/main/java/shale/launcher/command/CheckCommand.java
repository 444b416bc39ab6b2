package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.UserPath;

/** Reports what is wrong with shaders, and makes no code. */
@Command(name = "check", description = "Report errors and warnings in shaders, each on its own.")
final class CheckCommand extends SourceCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Shaders, or folders of them.")
    List<UserPath> paths = new ArrayList<>();

    private int status = ExitStatus.DONE;

    @Override
    int run() {
        Jobs.run(
                Programs.expand(paths),
                jobs(),
                file -> compiler().check(read(List.of(file)).build()),
                (file, warnings) -> {
                    try {
                        report(warnings.get());
                    } catch (RuntimeException e) {
                        status = Math.max(status, report(e));
                    }
                });
        return status;
    }
}
