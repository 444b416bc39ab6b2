package shale.launcher.command;

import java.util.List;
import picocli.CommandLine.Command;
import shale.ir.api.service.Option;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.Table;

/** Lists the keys that {@code --set} takes. */
@Command(name = "settings", description = "List the settings, with their defaults and values.")
final class SettingsCommand extends ShaleCommand {
    @Override
    int run() {
        Table table = new Table(List.of("key", "default", "values", "description"));
        compiler()
                .options()
                .forEach((key, option) ->
                        table.add(List.of(key, option.defaultValue(), values(option), option.description())));
        terminal().print(table.toString());
        return ExitStatus.DONE;
    }

    private static String values(Option option) {
        return option.choices().isEmpty() ? Names.of(option.kind()) : String.join("|", option.choices());
    }
}
