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
record Product(UserPath source, @Nullable Stage stage, String extension, boolean binary, byte[] content) {
    /** Its name in a folder: the source's, then the stage if that does not give it, then the extension. */
    String name() {
        String name = source.fileName();
        String suffix = stage == null ? "" : "." + Names.extensionOf(stage);
        String staged = name.toLowerCase(Locale.ROOT).contains(suffix) ? name : name + suffix;
        return staged.endsWith("." + extension) ? staged : staged + "." + extension;
    }
}
