package shale.launcher.command;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;
import shale.launcher.io.UserPath;

/**
 * What {@code compile} made of a stage or a program.
 *
 * @param stage null for what covers a whole program
 */
record Product(UserPath source, @Nullable Stage stage, byte[] content) {
    /** The source's file name, with the stage's extension added where it lacks that. */
    String name() {
        String name = source.fileName();
        String suffix = stage == null ? "" : "." + Names.extensionOf(stage);
        return name.toLowerCase(Locale.ROOT).contains(suffix) ? name : name + suffix;
    }
}
