package shale.launcher.command;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** A command that takes settings. */
abstract class ConfiguredCommand extends ShaleCommand {
    /** Read from the working folder unless another file is named. */
    private static final String PROJECT_FILE = "shale.properties";

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Change a setting; 'shale settings' lists them.")
    Map<String, String> assignments = new LinkedHashMap<>();

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "Read settings from a file, in place of ./shale.properties.")
    @Nullable
    UserPath settingsFile;

    private @Nullable Map<String, String> settings;

    /** The settings of the project's file or the named one, and over them those of the command line. */
    final synchronized Map<String, String> settings() {
        if (settings == null) {
            UserPath project = path(PROJECT_FILE);
            settings = settingsOver(settingsFile == null && Files.exists(project.path()) ? project : settingsFile);
        }
        return settings;
    }

    final Map<String, String> settingsOver(@Nullable UserPath file) {
        Map<String, String> all = new HashMap<>();
        if (file != null) {
            Properties properties = new Properties();
            try {
                properties.load(new StringReader(file.readText()));
            } catch (IOException | IllegalArgumentException e) {
                throw new FileFailure(file + " is not a settings file: " + e.getMessage());
            }
            properties
                    .stringPropertyNames()
                    .forEach(key -> all.put(key, properties.getProperty(key).strip()));
        }
        all.keySet().removeIf(key -> assignments.containsKey(key.substring(key.indexOf('/') + 1)));
        all.putAll(assignments);
        return all;
    }
}
