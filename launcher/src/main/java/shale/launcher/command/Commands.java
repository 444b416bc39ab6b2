package shale.launcher.command;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Invocation;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;
import shale.launcher.server.Session;

/** Parses a command line, runs its command, and turns whatever goes wrong into a message and an exit status. */
@Command(
        name = "shale",
        description = "A GPU shader compiler whose frontends, passes and backends are OSGi services.",
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nExit status: 0 done, 1 wrong input or a failed test, 2 wrong usage, 3 a fault in the compiler or a plug-in.")
public final class Commands {
    static final List<Class<?>> ALL = List.of(
            CompileCommand.class,
            CheckCommand.class,
            RunCommand.class,
            TestCommand.class,
            FuzzCommand.class,
            StatsCommand.class,
            ReportCommand.class,
            PipelineCommand.class,
            SettingsCommand.class,
            PluginsCommand.class,
            RulesCommand.class,
            ServeCommand.class,
            LspCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Commands() {}

    /** Runs the session's command, and returns its exit status. */
    public static int execute(Session session) {
        Terminal terminal = session.invocation().terminal();
        try {
            return run(session);
        } catch (ParameterException e) {
            terminal.message("error: " + e.getMessage());
            terminal.printError("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.\n");
            return ExitStatus.USAGE;
        } catch (Session.Declined e) {
            throw e;
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            Failure failure = Failure.of(e);
            terminal.message("error: " + failure.message());
            return failure.status();
        }
    }

    private static int run(Session session) {
        Invocation invocation = session.invocation();
        CommandLine.ParseResult parsed = parser(invocation, candidates(invocation))
                .parseArgs(invocation.arguments().toArray(String[]::new));
        for (CommandLine level : parsed.asCommandLineList()) {
            if (level.isUsageHelpRequested()) {
                invocation.terminal().print(level.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return ExitStatus.DONE;
            }
        }
        if (parsed.isVersionHelpRequested()) {
            invocation.terminal().println("shale " + Commands.class.getPackage().getImplementationVersion());
            return ExitStatus.DONE;
        }
        while (parsed.hasSubcommand()) {
            parsed = parsed.subcommand();
        }
        if (parsed.commandSpec().userObject() instanceof ShaleCommand command) {
            return command.execute(session);
        }
        invocation.terminal().printError(parsed.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF));
        return ExitStatus.USAGE;
    }

    /** Reflecting on a command takes milliseconds in a cold JVM, so one that is named is the only one added. */
    private static List<Class<?>> candidates(Invocation invocation) {
        String first =
                invocation.arguments().isEmpty() ? "" : invocation.arguments().get(0);

        for (Class<?> command : ALL) {
            if (command.getAnnotation(Command.class).name().equals(first)) {
                return List.of(command);
            }
        }
        return ALL;
    }

    static CommandLine parser(Invocation invocation, List<Class<?>> commands) {
        CommandLine parser = new CommandLine(new Commands());
        commands.forEach(parser::addSubcommand);
        return parser.registerConverter(UserPath.class, invocation::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(110);
    }
}
