package shale.launcher.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shale.ir.api.compiler.UsageException;
import shale.launcher.host.PluginRefusal;
import shale.launcher.host.Plugins;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Table;
import shale.launcher.io.UserPath;

/** The commands about plug-ins. */
@Command(
        name = "plugins",
        description = "List, install, remove and test plug-ins.",
        subcommands = {
            PluginsCommand.ListAll.class,
            PluginsCommand.Install.class,
            PluginsCommand.Remove.class,
            PluginTestCommand.class
        })
final class PluginsCommand {
    @Command(name = "list", description = "List the plug-ins of the running server, or those of --plugins.")
    static final class ListAll extends ShaleCommand {
        @Override
        int run() {
            Table table = new Table(List.of("name", "version", "file"));
            host().plugins()
                    .list()
                    .forEach(plugin -> table.add(List.of(plugin.name(), plugin.version(), plugin.file())));
            terminal().print(table.toString());
            return ExitStatus.DONE;
        }
    }

    /** A change to the plug-ins of the server, which would be lost on any other host. */
    abstract static class Change extends ShaleCommand {
        /** Makes the change, and says what it was. */
        abstract String change(Plugins plugins);

        @Override
        final int run() {
            if (!session().isServed()) {
                throw new UsageException(
                        "no server is running: start one with 'shale serve', or give a command --plugins DIR");
            }
            try {
                terminal().message(change(host().plugins()));
                return ExitStatus.DONE;
            } catch (PluginRefusal e) {
                terminal().message("error: the change is refused: " + e.getMessage());
                return ExitStatus.FAILED;
            }
        }
    }

    @Command(name = "install", description = "Install or update plug-ins in the running server, as one change.")
    static final class Install extends Change {
        @Parameters(arity = "1..*", paramLabel = "FILE", description = "Bundles and .rules files.")
        List<UserPath> files = new ArrayList<>();

        @Override
        String change(Plugins plugins) {
            var unused = plugins.install(files.stream().map(UserPath::path).toArray(Path[]::new));
            return "installed " + files.stream().map(UserPath::name).collect(Collectors.joining(", "));
        }
    }

    @Command(name = "remove", description = "Remove plug-ins from the running server, as one change.")
    static final class Remove extends Change {
        @Parameters(arity = "1..*", paramLabel = "NAME", description = "Names as 'plugins list' shows them.")
        List<String> names = new ArrayList<>();

        @Override
        String change(Plugins plugins) {
            var unused = plugins.remove(names.toArray(String[]::new));
            return "removed " + String.join(", ", names);
        }
    }
}
