package shale.launcher.command;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import shale.launcher.io.ExitStatus;

/** Prints the shell's completion of commands and options. */
@Command(name = "completion", description = "Print a script that completes commands and options in bash and zsh.")
final class CompletionCommand extends ShaleCommand {
    @Override
    int run() {
        terminal().print(AutoComplete.bash("shale", Commands.parser(session().invocation(), Commands.ALL)));
        return ExitStatus.DONE;
    }
}
