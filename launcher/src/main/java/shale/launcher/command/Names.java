package shale.launcher.command;

import java.util.Locale;
import shale.ir.api.Stage;

/** How the command line and its JSON spell the constants of enumerations. */
final class Names {
    private Names() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The usual extension of a stage's files, without the dot. */
    static String extensionOf(Stage stage) {
        return switch (stage) {
            case VERTEX -> "vert";
            case FRAGMENT -> "frag";
            case COMPUTE -> "comp";
        };
    }
}
